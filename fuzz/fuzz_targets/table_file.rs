//! Any bytes are either refused in words that are safe to print, or a table that survives a round trip.

#![no_main]

use match_table::Table;

fn assert_printable(text: impl ToString) {
    let text = text.to_string();
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let table = match Table::from_json(bytes) {
        Ok(table) => table,
        Err(error) => return assert_printable(error),
    };
    let json = table.to_json();
    assert_printable(&json);
    assert_printable(format!("{table:#}"));
    assert_eq!(Table::from_json(&json).as_ref(), Ok(&table));
    assert_eq!(table.rows().len() as u64, table.standing().played());

    let mut changed = table.clone();
    if changed.draw().is_ok() {
        changed.undo().unwrap();
    }
    assert_eq!(changed, table);
});
