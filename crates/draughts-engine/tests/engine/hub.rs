use std::io::{BufRead, BufReader, Lines, PipeReader, PipeWriter, Write, pipe};

use draughts_engine::serve_hub;

fn answers(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    serve_hub(input.as_ref(), &mut output).unwrap();
    String::from_utf8(output)
        .unwrap()
        .lines()
        .map(String::from)
        .collect()
}

/// A position from its pieces and their squares.
fn pos(turn: char, pieces: &[(char, usize)]) -> String {
    let letter = |square| {
        pieces
            .iter()
            .find(|piece| piece.1 == square)
            .map_or('e', |piece| piece.0)
    };
    format!("pos pos={turn}{}", String::from_iter((1..=50).map(letter)))
}

struct Client(PipeWriter, Lines<BufReader<PipeReader>>);

impl Client {
    fn new() -> Self {
        let ((input, to_engine), (from_engine, output)) = (pipe().unwrap(), pipe().unwrap());
        std::thread::spawn(move || serve_hub(BufReader::new(input), output));
        Self(to_engine, BufReader::new(from_engine).lines())
    }

    /// Sends lines, and gives the answers up to the first that starts with `last`.
    fn ask(&mut self, lines: &str, last: &str) -> String {
        writeln!(self.0, "{lines}").unwrap();
        let mut answers = String::new();
        loop {
            let line = self.1.next().unwrap().unwrap();
            answers += &format!("{line}\n");
            if line.starts_with(last) {
                return answers;
            }
        }
    }
}

#[test]
fn introduces_itself_and_ignores_what_it_does_not_know() {
    let lines =
        answers("hub\r\n\nhello a=1\nset-param name=book value=false\ninit extra\nquit\nping\n");
    assert!(lines[0].starts_with("id name=draughts version="));
    assert_eq!(
        lines[1],
        "param name=variant value=normal type=enum values=\"normal losing\""
    );
    assert_eq!(lines[3..], ["wait", "ready"]);
}

#[test]
fn a_capture_lists_its_victims() {
    let start = pos('W', &[('w', 33), ('b', 28), ('b', 17), ('b', 5)]);
    assert!(
        answers(format!("{start}\ngo think\n"))
            .last()
            .unwrap()
            .starts_with("done move=33x11x17x28")
    );
    for capture in ["33x11x17x28", "33x11x28x17"] {
        let lines = answers(format!("{start} moves=\"{capture}\"\ngo think\n"));
        assert!(
            lines.last().unwrap().starts_with("done move=5-10"),
            "{lines:?}"
        );
    }
    assert!(answers(format!("{start} moves=33x22x11\n"))[0].contains("not a legal move"));
}

#[test]
fn the_losing_variant_gives_its_last_man_away() {
    let start = pos('W', &[('w', 33), ('b', 22)]);
    let said = Client::new().ask(
        &format!("{start}\nset-param name=variant value=losing\ngo think"),
        "done",
    );
    assert!(
        said.contains("score=99.98") && said.ends_with("done move=33-28 ponder=22x33x28\n"),
        "{said}"
    );
}

#[test]
fn every_kind_of_level_ends_in_a_move() {
    let mut client = Client::new();
    assert!(
        client
            .ask("pos start\nlevel depth=4\ngo think", "done")
            .contains("info depth=4 ")
    );
    for level in [
        "nodes=500",
        "move-time=0.01",
        "time=0",
        "time=-2 inc=1",
        "moves=40 time=0.5",
    ] {
        let said = client.ask(&format!("level {level}\ngo think"), "done");
        assert!(
            said.contains("done move=") && !said.contains("error"),
            "{level}: {said}"
        );
    }
}

#[test]
fn answers_during_a_search() {
    let mut client = Client::new();
    assert!(
        !client
            .ask("level infinite\ngo analyze\nping", "pong")
            .contains("done")
    );
    assert!(client.ask("stop", "done").contains("done move="));
    for (level, last) in [("depth=2", "info depth=2"), ("move-time=0", "info depth=6")] {
        assert!(
            !client
                .ask(&format!("level {level}\ngo ponder"), last)
                .contains("done")
        );
        assert!(!client.ask("ping", "pong").contains("done"));
        assert!(client.ask("ponder-hit", "done").contains("done move="));
    }
}

#[test]
fn the_end_of_input_ends_a_search() {
    assert!(
        answers("level infinite\ngo ponder")
            .last()
            .unwrap()
            .starts_with("done move=")
    );
}

#[test]
fn plays_on_past_a_draw() {
    let start = pos('W', &[('W', 47), ('B', 5)]);
    let lines = answers(format!(
        "{start} moves=\"{}\"\ngo think\n",
        "47-42 5-10 42-47 10-5 ".repeat(9)
    ));
    assert!(
        lines.last().unwrap().starts_with("done move=47-"),
        "{lines:?}"
    );
}

#[test]
fn a_malformed_line_gets_one_error() {
    let (long, far_man) = ("x".repeat(3 << 20), pos('W', &[('w', 1)]));
    let lines = [
        "pos",
        "pos pos=Www",
        "pos pos=é",
        "pos start moves=\"32-28",
        "pos start moves=32",
        "pos start moves=32-99",
        "pos start moves=32-21",
        "level depth=deep",
        "level nodes=-1",
        "level time=nan",
        "level =3",
        "set-param name=hash",
        "set-param name=hash value=0",
        "set-param name=variant value=frisian",
        &long,
        &far_man,
    ];
    for line in lines
        .map(str::as_bytes)
        .into_iter()
        .chain([&b"pos pos=\xff\0"[..]])
    {
        let lines = answers([line, b"\nping\n"].concat());
        assert!(lines[0].starts_with("error message=\""), "{lines:?}");
        assert_eq!(lines[1..], ["pong"]);
    }
}

#[test]
fn go_is_answered_even_with_nothing_to_search() {
    for start in ["pos pos=nonsense".to_owned(), pos('W', &[('b', 20)])] {
        let lines = answers(format!("{start}\ngo think\n"));
        assert!(lines[lines.len() - 2].starts_with("error "));
        assert_eq!(lines[lines.len() - 1], "done");
    }
}
