//! Encodings, line endings and failing input.

use std::error::Error as _;
use std::io::{self, Read};

use draughts_pdn::{Encoding, ErrorKind, Reader, WarningKind};
use encoding_rs::{IBM866, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254};

use crate::{games, kinds, one, read};

const GAME: &str =
    "[White \"Zoë\"]\n[Result \"1-0\"]\n\n1. 32-28 {two\nlines} 19-23\n2. 28x19 1-0\n";

fn named(name: &str) -> String {
    format!("[White \"{name}\"]\n1. c3-d4 *\n")
}

#[test]
fn the_same_game_however_it_is_saved() {
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let marked = format!("\u{feff}{GAME}");
    let typeset = GAME.replace(". ", ".\u{a0}").replace("2-2", "2–2");
    let forms: [Vec<u8>; 8] = [
        little(&marked),
        big(&marked),
        marked.into(),
        GAME.replace('\n', "\r\n").into(),
        GAME.replace('\n', "\r").into(),
        format!("{GAME}\x1a").into(),
        WINDOWS_1252.encode(&GAME.replace("2-2", "2–2")).0.into(),
        typeset.into(),
    ];
    for form in forms {
        let record = one(&form);
        assert_eq!(record, one(GAME), "{form:?}");
        assert_eq!(record.moves().last().unwrap().line(), Some(6));
    }
}

#[test]
fn a_few_names_tell_the_encoding_and_the_guess_is_shown() {
    let cyrillic = ["Иванов Иван", "Щёголев Вячеслав", "Чемпионат Москвы"];
    let western = ["Bertè", "40° Città", "Müller – Sjöberg", "François"];
    let cases = [
        (WINDOWS_1251, &cyrillic[..]),
        (IBM866, &cyrillic),
        (WINDOWS_1252, &western),
        (WINDOWS_1254, &["Şükrü Yıldız, Ayşe Doğan"]),
        (WINDOWS_1250, &["Jiří Dvořák, Tomáš Černý"]),
    ];
    for (encoding, names) in cases {
        for name in names {
            let record = one(encoding.encode(&named(name)).0);
            assert_eq!(record.tag("White"), Some(*name), "{encoding:?}");
            assert_eq!(kinds(record.warnings()), [WarningKind::Encoding]);
            assert!(record.warnings()[0].message().contains(encoding.name()));
        }
    }
}

#[test]
fn more_text_tells_rarer_encodings() {
    let cases = [
        (KOI8_R, "Чемпионат города по русским шашкам"),
        (WINDOWS_1250, "Mistrovství České republiky, Jiří Dvořák"),
    ];
    for (encoding, name) in cases {
        let records = games(encoding.encode(&named(name).repeat(20)).0);
        assert_eq!(records[0].tag("White"), Some(name));
    }
}

#[test]
fn the_caller_may_name_the_encoding() {
    let text = named("Иванов");
    let bytes = KOI8_R.encode(&text).0;
    let mut reader = Reader::new(&*bytes).with_encoding("koi8-r".parse().unwrap());
    assert_eq!(reader.next().unwrap().unwrap(), one(&text));

    let mut reader = Reader::new(&*bytes).with_encoding(Encoding::UTF_8);
    let damaged = reader.next().unwrap().unwrap();
    assert_eq!(kinds(damaged.warnings()), [WarningKind::BadBytes]);
    assert!("klingon".parse::<Encoding>().is_err());
}

#[test]
fn the_encoding_rests_on_the_whole_file() {
    // The first name alone could be of several encodings, and comes after many chunks of ASCII.
    let [plain, short, long] =
        ["Ann", "Цой", "Иванов Иван"].map(|name| named(name).replace('\n', "\r\n"));
    let text = [
        plain.repeat(20_000),
        short,
        plain.repeat(5_000),
        long.repeat(9),
    ]
    .concat();
    let records = games(WINDOWS_1251.encode(&text).0);
    assert_eq!(records, games(&text));
    assert_eq!(records[20_000].line(), Some(40_001));
    let guesses = records.iter().flat_map(|record| record.warnings());
    assert_eq!(guesses.count(), 1);
}

#[test]
fn a_file_without_games_says_so() {
    let inputs: [&[u8]; 8] = [
        b"",
        b"\xef\xbb\xbf \r\n",
        b"*",
        b"{only a comment}\n% and another",
        b"Dear Ann,\nthe score was 10-12.\n1. Buy milk\n",
        b"[section name]\nkey = 1\n",
        b"<html><body>404</body></html>",
        b"\x1f\x8b\x08\0\n1. 32-28",
    ];
    for input in inputs {
        let results = read(input);
        assert_eq!(results.len(), 1, "{input:?}");
        assert_eq!(results[0].as_ref().unwrap_err().kind(), ErrorKind::NoGames);
    }
    let unmarked = Vec::from_iter(GAME.encode_utf16().flat_map(u16::to_le_bytes));
    for packed in [&b"PK\x03\x04\x14\0"[..], &unmarked] {
        let error = read(packed).remove(0).unwrap_err();
        assert!(error.to_string().contains("not text"), "{error}");
    }
    let mut told = Reader::new(&unmarked[..]).with_encoding("utf-16le".parse().unwrap());
    assert_eq!(told.next().unwrap().unwrap(), one(GAME));
}

#[test]
fn a_failed_read_keeps_the_whole_games_before_it() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let input = "1. 32-28 * 1. 33-29 19-23".as_bytes().chain(Broken);
    let results: Vec<_> = Reader::new(input).collect();
    let [Ok(_), Err(error)] = &results[..] else {
        panic!("{results:?}");
    };
    assert_eq!(error.kind(), ErrorKind::Io);
    assert_eq!(error.source().unwrap().to_string(), "unplugged");
    assert_eq!(error.to_string(), "the input could not be read");
    assert_eq!(error.message(), "unplugged");
}

#[test]
fn an_error_that_prints_its_cause_has_no_source() {
    let error = one("[GameType \"20\"] 1. 32-23 *").to_game().unwrap_err();
    assert!(error.to_string().contains("cannot reach") && error.source().is_none());
}

#[test]
fn games_are_added_in_an_archives_own_encoding() {
    let (old, new) = (named("Иванов Иван"), named("Щёголев"));
    for label in ["utf-8", "utf-16le", "utf-16be", "cp1251", "cp866"] {
        let encoding: Encoding = label.parse().unwrap();
        let mark = if label.starts_with("utf-16") {
            "\u{feff}"
        } else {
            ""
        };
        let mut archive = encoding.encode(&format!("{mark}{old}")).unwrap();
        assert_eq!(Encoding::detect(&archive[..]).unwrap(), encoding);
        archive.extend(encoding.encode(&new).unwrap());
        assert_eq!(games(archive), [one(&old), one(&new)], "{label}");
    }
    let refusal = Encoding::CP866.encode("Zoë").unwrap_err();
    assert_eq!(refusal.to_string(), "IBM866 has no `ë`");
    assert_eq!(Encoding::detect(io::empty()).unwrap(), Encoding::UTF_8);
    assert!(Encoding::detect(&b"PK\x03\x04\x14\0"[..]).is_err());
}
