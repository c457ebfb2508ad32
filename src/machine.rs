//! What the machine has to spare, and sizes for people.

use std::path::Path;

/// The memory that a process can take without swapping or passing a container's limit.
pub fn available_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A platform that tells nothing must not stop every build.
    let free = Some(system.available_memory()).filter(|&free| free > 0).unwrap_or(u64::MAX);
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    free.min(control_group_room(Path::new("/sys/fs/cgroup"), &groups).unwrap_or(u64::MAX))
}

/// The least room under any limit of this process's control groups, of version 1 or 2. A job
/// scheduler sets these below the root, where `sysinfo` does not look. File pages count as room.
fn control_group_room(root: &Path, groups: &str) -> Option<u64> {
    let mut rooms = Vec::new();
    for line in groups.lines() {
        let (mount, limit_file, used_name, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..]
        {
            [_, "", group] => ("", "memory.max", "anon ", group),
            [_, "memory", group] => ("memory", "memory.limit_in_bytes", "total_rss ", group),
            _ => continue,
        };
        rooms.extend(Path::new(group.trim_start_matches('/')).ancestors().filter_map(|group| {
            let read = |file| std::fs::read_to_string(root.join(mount).join(group).join(file)).ok();
            let limit: u64 = read(limit_file)?.trim().parse().ok()?;
            let statistics = read("memory.stat").unwrap_or_default();
            let used =
                statistics.lines().find_map(|line| line.strip_prefix(used_name)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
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
            ("memory/memory.limit_in_bytes", "700\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        assert_eq!(control_group_room(root.path(), "0::/jobs/7\n"), Some(3800));
        assert_eq!(control_group_room(root.path(), "0::/\n"), Some(9000));
        assert_eq!(control_group_room(root.path(), "3:memory:/docker/a\n"), Some(700));
        assert_eq!(control_group_room(root.path(), ""), None);
    }

    #[test]
    fn sizes_have_binary_units_and_two_decimals() {
        assert_eq!([12, 1024, 3 << 29].map(size), ["12 B", "1.00 KiB", "1.50 GiB"]);
    }
}
