//! What the machine has to spare, and sizes for people.

use std::path::Path;

/// The memory that a process can take without swapping, or passing a container's or its own limit.
pub fn available_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let free = if cfg!(target_vendor = "apple") {
        // There `available_memory` includes the active pages of other programs.
        system.total_memory().saturating_sub(system.used_memory())
    } else {
        system.available_memory()
    };
    // A platform that tells nothing must not stop every build.
    let free = if free > 0 { free } else { u64::MAX };
    let own =
        |file| std::fs::read_to_string(Path::new("/proc/self").join(file)).unwrap_or_default();
    let rooms = [
        control_group_room(Path::new("/sys/fs/cgroup"), &own("cgroup")),
        process_room(&own("limits"), &own("status")),
    ];
    rooms.into_iter().flatten().fold(free, u64::min)
}

/// How many files the process may have open.
pub fn open_file_limit() -> usize {
    #[cfg(unix)]
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
    #[cfg(not(unix))]
    let limit: Option<u64> = None;
    limit.and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX)
}

/// The room under `ulimit -v` and `ulimit -d`, given the process's `limits` and `status` files.
///
/// Those limits count all that is reserved, used or not, and a vector that grows by doubling
/// reserves up to twice its length. So only half of what is left counts.
fn process_room(limits: &str, status: &str) -> Option<u64> {
    let number = |text: &str, name: &str| -> Option<u64> {
        text.lines()
            .find_map(|line| line.strip_prefix(name))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    let room = |(limit, used)| {
        Some(number(limits, limit)?.saturating_sub(number(status, used)? << 10) / 2)
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(room)
        .min()
}

/// The least room under any limit of this process's control groups, of version 1 or 2. A job
/// scheduler sets these below the root, where `sysinfo` does not look. File pages count as room,
/// except for shared memory, which has no file to go back to.
fn control_group_room(root: &Path, groups: &str) -> Option<u64> {
    let mut rooms = Vec::new();
    for line in groups.lines() {
        let (mount, limit_files, used_names, group): (_, &[_], _, _) =
            match line.splitn(3, ':').collect::<Vec<_>>()[..] {
                [_, "", group] => ("", &["memory.max", "memory.high"], ["anon ", "shmem "], group),
                [_, "memory", group] => {
                    ("memory", &["memory.limit_in_bytes"], ["total_rss ", "total_shmem "], group)
                }
                _ => continue,
            };
        rooms.extend(Path::new(group.trim_start_matches('/')).ancestors().filter_map(|group| {
            let read = |file| std::fs::read_to_string(root.join(mount).join(group).join(file)).ok();
            let limit: u64 =
                limit_files.iter().filter_map(|&file| read(file)?.trim().parse().ok()).min()?;
            let statistics = read("memory.stat").unwrap_or_default();
            let used =
                |name| statistics.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
            Some(used_names.into_iter().filter_map(used).fold(limit, u64::saturating_sub))
        }));
    }
    rooms.into_iter().min()
}

/// A number of bytes, such as `1.50 GiB`.
pub fn size(bytes: u64) -> String {
    format!("{:.2}", bytesize::ByteSize(bytes).display().iec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_enclosing_limit_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("memory.max", "9000\n"),
            ("jobs/memory.max", "5000\n"),
            ("jobs/memory.stat", "anon 1200\nfile 3000\n"),
            ("jobs/7/memory.max", "max\n"),
            ("throttled/memory.max", "max\n"),
            ("throttled/memory.high", "2000\n"),
            ("shared/memory.max", "2000\n"),
            ("shared/memory.stat", "anon 100\nfile 900\nshmem 500\nshmem_thp 7\n"),
            ("memory/memory.limit_in_bytes", "700\n"),
            ("memory/shared/memory.limit_in_bytes", "600\n"),
            ("memory/shared/memory.stat", "total_rss 100\ntotal_shmem 200\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        assert_eq!(control_group_room(root.path(), "0::/jobs/7\n"), Some(3800));
        assert_eq!(control_group_room(root.path(), "0::/\n"), Some(9000));
        assert_eq!(control_group_room(root.path(), "3:memory:/docker/a\n"), Some(700));
        assert_eq!(control_group_room(root.path(), "0::/throttled\n"), Some(2000));
        assert_eq!(control_group_room(root.path(), "0::/shared\n"), Some(1400));
        assert_eq!(control_group_room(root.path(), "3:memory:/shared\n"), Some(300));
        assert_eq!(control_group_room(root.path(), ""), None);
    }

    #[test]
    fn the_limits_of_the_process_count() {
        let status = "VmSize:\t  4 kB\nVmData:\t 1 kB\n";
        let limits =
            |space, data| format!("Max data size  {data} 9\nMax address space  {space} 9\n");
        assert_eq!(process_room(&limits("unlimited", "unlimited"), status), None);
        assert_eq!(process_room(&limits("5096", "unlimited"), status), Some(500));
        assert_eq!(process_room(&limits("5096", "1224"), status), Some(100));
    }

    #[test]
    fn sizes_have_binary_units_and_two_decimals() {
        assert_eq!([12, 1024, 3 << 29].map(size), ["12 B", "1.00 KiB", "1.50 GiB"]);
    }
}
