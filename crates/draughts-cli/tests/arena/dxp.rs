//! DamExchange both ways, on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::common::{command, run};
use crate::{Files, Running, assert_refused};

/// Starts `draughts dxp`, and gives the address that it listens on.
fn follower() -> (Running, String) {
    let mut command = command(&["dxp", "--listen", "0", "--depth", "4"]);
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stderr.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    (Running(child), line.trim().replace("listening on ", ""))
}

struct Wire(BufReader<TcpStream>);

impl Wire {
    fn new(stream: TcpStream) -> Self {
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        Self(BufReader::new(stream))
    }

    fn send(&mut self, text: &str) {
        let _ = self.0.get_mut().write_all(format!("{text}\0").as_bytes());
    }

    /// Empty once the connection is closed.
    fn receive(&mut self) -> String {
        let mut bytes = Vec::new();
        let _ = self.0.read_until(0, &mut bytes);
        String::from_utf8(bytes).unwrap().replace('\0', "")
    }

    fn ask(&mut self, text: &str) -> String {
        self.send(text);
        self.receive()
    }
}

#[test]
fn our_follower_plays_our_initiator() {
    let ((_follower, address), files) = (follower(), Files::new());
    assert!(address.starts_with("127.0.0.1:"), "{address}");
    let player = format!("dxp:connect={address},name=dxp");
    let played = files
        .run(&format!(
            "match {player} random --variant international --games 4 --clock 60"
        ))
        .json();
    assert_eq!(
        (&played["wins"]["dxp"], &played["faults"]),
        (&json!(4), &json!([]))
    );
    files.assert_same_games();

    let line = format!("tournament {player} random engine:depth=4 --variant international");
    assert_eq!(Files::new().run(&line).json()["faults"], json!([]));
    assert_refused(
        &Files::new().run(&format!("match {player} random")),
        2,
        "10x10",
    );
}

#[test]
fn the_initiator_may_be_the_one_that_listens() {
    let free = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let files = Files::new();
    let line = format!(
        "match dxp:listen={} random --variant international --games 2",
        free.port()
    );
    let mut initiator = files.spawn(&line);
    let weights = "../draughts-engine/weights/breakthrough.weights";
    let line = format!("dxp --connect {free} --depth 4 --threads 2 --weights {weights}");
    let followed = run(&Vec::from_iter(line.split(' ')));
    assert_eq!(followed.code, 0, "{}", followed.stderr);
    assert!(initiator.0.wait().unwrap().success());
    assert!(
        files
            .records()
            .iter()
            .all(|record| record.tag("Termination").is_none())
    );
    assert_eq!(files.played(), 2);
}

#[test]
fn the_follower_keeps_to_the_protocol() {
    let (_follower, address) = follower();
    let connect = || Wire::new(TcpStream::connect(&address).unwrap());
    let request = |version, rest: &str| format!("R{version}{:32}{rest}", "GUI");
    let board = |pieces: &[(usize, char)]| {
        let letter = |square| {
            pieces
                .iter()
                .find(|piece| piece.0 == square)
                .map_or('e', |piece| piece.1)
        };
        String::from_iter((1..=50).map(letter))
    };
    let mut wire = connect();
    assert!(wire.ask(&request("02", "Z001075A")).ends_with(" 1"));
    let crowded = format!("Z001075BW{}", "w".repeat(50));
    assert!(wire.ask(&request("01", &crowded)).ends_with(" 2"));

    let start = format!(
        "Z001075BW{}",
        board(&[(6, 'w'), (32, 'w'), (39, 'w'), (22, 'z')])
    );
    let answer = wire.ask(&request("01", &start));
    assert!(answer.starts_with("Adraughts") && answer.len() == 34 && answer.ends_with('0'));
    wire.send("Cgood luck");
    for _ in 0..2 {
        assert_eq!(&wire.ask("M0001322800")[5..], "2244022839");
        assert_eq!([wire.ask("B009W"), wire.ask("B001W")], ["K2", "K0"]);
    }
    assert!(wire.ask("M0001321800").starts_with("Can illegal move"));
    assert_eq!(wire.ask("E00"), "E00");

    let lost = format!("Z.17000BW{}", board(&[(28, 'w'), (22, 'z')]));
    wire.ask(&request("01", &lost));
    assert_eq!(wire.ask("M000028170122"), "E10");
    wire.send("E00");
    wire.ask(&request("01", "Z001000A"));
    assert_eq!([wire.ask("E21"), wire.receive()], ["E01", ""]);

    // Nonsense costs its sender the connection, and nobody else anything.
    for nonsense in ["M00", "?", &"C".repeat(128)] {
        assert_eq!(connect().ask(nonsense), "");
    }
    assert!(connect().ask(&request("01", "Z001000A")).ends_with('0'));
}

/// What a mock does on its turn. False hangs up.
type Act = fn(&mut Wire) -> bool;

/// A Follower that accepts every game.
fn mock(act: Act) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for mut wire in listener.incoming().flatten().map(Wire::new) {
            loop {
                let message = wire.receive();
                let is_my_turn = match message.as_bytes() {
                    [] => break,
                    [b'R', fields @ ..] => {
                        wire.send(&format!("A{:32}0", "mock"));
                        fields[34] == fields[42]
                    }
                    [b'E', ..] => {
                        wire.send("E00");
                        false
                    }
                    _ => true,
                };
                if is_my_turn && !act(&mut wire) {
                    break;
                }
            }
        }
    });
    format!("dxp:connect={address},name=mock")
}

#[test]
fn a_bad_follower_forfeits_each_game() {
    fn says(wire: &mut Wire, text: &str) -> bool {
        wire.send(text);
        true
    }
    let acts: [(Act, &str); 8] = [
        (|_| false, "closed the connection"),
        (|_| true, "no move came"),
        (|wire| says(wire, "M0000015000"), "illegal move"),
        (
            |wire| says(wire, "hello\u{1b}"),
            r"unreadable message `hello\x1b`",
        ),
        (|wire| says(wire, &"M".repeat(1000)), "longer than 127"),
        (|wire| says(wire, &"Cha\0".repeat(20_000)), "flooded"),
        (|wire| says(wire, "E30"), "claimed a win"),
        (|wire| says(wire, "E10"), "resigned"),
    ];
    for (act, words) in acts {
        let (files, player) = (Files::new(), mock(act));
        let limit = if words == "no move came" {
            "time=0.001"
        } else {
            "timeout=60"
        };
        let line = format!("match {player},{limit} random --variant international --games 2");
        assert_eq!(files.run(&line).json()["wins"]["random"], 2);
        let table = match_table::Table::load(&files.table).unwrap();
        assert!(
            table
                .rows()
                .all(|row| row.ending().unwrap().contains(words)),
            "{table}"
        );
        files.assert_same_games();
    }
}

#[test]
fn a_follower_that_never_comes_is_an_error() {
    let files = Files::new();
    let line = "match dxp:listen=0,timeout=0.1 random --variant international";
    assert_refused(&files.run(line), 2, "no connection came");
    assert!(files.names().is_empty());
}
