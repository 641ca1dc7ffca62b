//! `qiju board` answers its own page and nobody else, within its limits. `scripts/board` tries the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::common::{command, run};

const HELLO: &str = r#"{"language":"zh-CN","body":{"hello":{}}}"#;

struct Server {
    child: Child,
    port: u16,
    root: String,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut command = command(&[&["board", "--no-open", "--port", "0", "--hash", "1"], flags].concat());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let (port, root) = address.rsplit_once(':').unwrap().1.split_once('/').unwrap();
        Self { child, port: port.parse().unwrap(), root: format!("/{root}") }
    }

    fn begin(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let host = if headers.contains("Host") {
            String::new()
        } else {
            format!("Host: 127.0.0.1:{}\r\n", self.port)
        };
        let head = format!(
            "{start} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        // A request that is too large is answered before it has all been sent.
        let _ = stream.write_all((head + body).as_bytes());
        stream
    }

    /// The status and the whole response.
    fn send(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut response = Vec::new();
        let _ = self.begin(start, headers, body).read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn other_hosts_and_origins_are_refused_and_no_file_is_served() {
    let server = Server::start(&[]);
    let own = format!("Origin: http://127.0.0.1:{}\r\n", server.port);
    assert!(server.send("POST /ask", &own, HELLO).1.contains("对弈"));
    assert!(server.send("GET /", "Host: localhost\r\n", "").1.contains("<title>qiju"));
    for headers in [
        "Host: other.example\r\n",
        "Host: localhost.other.example\r\n",
        "Origin: http://other.example\r\n",
        "Origin: null\r\n",
        "Origin: http://127.0.0.1:1\r\n",
    ] {
        assert_eq!(
            [server.send("GET /", headers, "").0, server.send("POST /ask", headers, HELLO).0],
            [403; 2],
            "{headers}"
        );
    }
    for path in ["/Cargo.toml", "/../Cargo.toml", "/messages.d.ts"] {
        assert_eq!(server.send(&format!("GET {path}"), "", "").0, 404);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_lan_listens_beyond_loopback() {
    for (flags, address) in [(&[][..], "0100007F"), (&["--lan"], "00000000")] {
        let server = Server::start(flags);
        let listening = format!(" {address}:{:04X} 00000000:0000 0A", server.port);
        assert!(std::fs::read_to_string("/proc/net/tcp").unwrap().contains(&listening));
    }
}

#[test]
fn on_a_network_nothing_answers_without_the_secret() {
    let (server, other) = (Server::start(&["--lan"]), Server::start(&["--lan"]));
    assert!(server.root.len() > 32 && server.root != other.root);
    for root in ["/", &other.root, &server.root[..server.root.len() - 2]] {
        for (method, path) in
            [("GET", ""), ("GET", "main.js"), ("POST", "ask"), ("POST", "think"), ("POST", "open")]
        {
            let (status, response) = server.send(&format!("{method} {root}{path}"), "", "");
            assert!(status == 404 && response.ends_with("\r\n\r\n"), "{response}");
        }
    }
    let ask = |headers| server.send(&format!("POST {}ask", server.root), headers, HELLO);
    assert!(ask("Host: teacher.local\r\nOrigin: http://teacher.local\r\n").1.contains("<svg"));
    assert_eq!(ask("Origin: http://other.example\r\n").0, 403);
}

#[test]
fn requests_have_limits_of_size_and_rate() {
    let server = Server::start(&[]);
    let large = " ".repeat(2 << 20);
    assert_eq!([server.send("POST /ask", "", &large).0, server.send("POST /open", "", &large).0], [413, 200]);

    let stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    let mut writer = stream.try_clone().unwrap();
    let flood = "GET /nothing HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100_000);
    std::thread::spawn(move || writer.write_all(flood.as_bytes()));
    let mut statuses = BufReader::new(stream)
        .lines()
        .map_while(Result::ok)
        .filter(|line| line.starts_with("HTTP"))
        .take(100_000);
    assert!(statuses.position(|line| line.contains("429")).is_some_and(|answered| answered >= 3000));
}

#[test]
fn a_search_ends_when_its_page_hangs_up() {
    let server = Server::start(&["--depth", "100", "--threads", "1"]);
    let job = r#"{"language":"en","body":{"analyse":{"line":{"game":{"id":"castle"},"moves":[]}}}}"#;
    // More than may run at once, and none would end by itself.
    for _ in 0..140 {
        let mut lines = BufReader::new(server.begin("POST /think", "", job)).lines();
        assert!(lines.any(|line| line.unwrap().contains("progress")));
    }
}

#[test]
fn a_port_that_is_taken_and_a_file_without_records_are_errors() {
    let server = Server::start(&[]);
    let taken = run(&["board", "--no-open", "--port", &server.port.to_string()]);
    assert!(taken.status == 1 && taken.stderr.contains(&format!("port {}", server.port)));
    assert!(run(&["board", "--no-open", "missing.sgf"]).stderr.contains("missing.sgf"));
}
