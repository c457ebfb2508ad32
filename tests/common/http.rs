//! A server on a free port of loopback, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

pub struct Served {
    pub process: Child,
    pub address: String,
}

pub struct Connection(BufReader<TcpStream>);

pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: String,
}

impl Served {
    /// `serve` is that command, with any options but the address.
    pub fn start(serve: &mut Command) -> Self {
        let serve = serve.args(["--listen", "127.0.0.1:0"]).stdout(Stdio::piped());
        let (mut process, mut line) = (serve.spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).expect("the first line has the address").into();
        Self { process, address }
    }

    pub fn connect(&self) -> Connection {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        Connection(BufReader::new(stream))
    }

    pub fn get(&self, target: &str) -> Reply {
        self.connect().ask("GET", target, "")
    }

    pub fn post(&self, target: &str, body: &str) -> Reply {
        self.connect().ask("POST", target, body)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Connection {
    pub fn ask(&mut self, method: &str, target: &str, body: &str) -> Reply {
        self.send(method, target, &format!("content-length: {}", body.len()), body).reply()
    }

    pub fn send(&mut self, method: &str, target: &str, header: &str, body: &str) -> &mut Self {
        let request = format!("{method} {target} HTTP/1.1\r\nhost: x\r\n{header}\r\n\r\n{body}");
        self.0.get_mut().write_all(request.as_bytes()).unwrap();
        self
    }

    /// Reads no further than the reply's first line.
    pub fn status(&mut self) -> u16 {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line.split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn reply(&mut self) -> Reply {
        let mut head = String::new();
        while self.0.read_line(&mut head).unwrap() > "\r\n".len() {}
        head.make_ascii_lowercase();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |it| it.parse().unwrap())];
        self.0.read_exact(&mut body).unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Reply { status, head, body: String::from_utf8(body).unwrap() }
    }
}
