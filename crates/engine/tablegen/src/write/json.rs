//! Defs as JSON: compact, with the keys of every object in order.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc;
use std::thread;

use super::{CHUNK_BYTES, write_int, write_separated};
use crate::Records;
use crate::limits::STACK_BYTES;
use crate::store::{Kind, RecordRef, Store, Symbol, Val};

/// How many defs a thread renders at a time.
const BATCH_DEFS: usize = 64;
const MAX_BATCH_BYTES: usize = 1 << 20;

pub(crate) fn write_records(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    let store = &records.store;
    let defs = store.sorted_by_name(&store.defs);
    // It gives the text, and the defs for which there was no room.
    let render = |range: Range<usize>| {
        let mut writer = Writer { records, store, fields: Vec::new() };
        let (mut buffer, mut rest) = (Vec::with_capacity(CHUNK_BYTES), range);
        while buffer.len() < MAX_BATCH_BYTES
            && let Some(index) = rest.next()
        {
            buffer.push(b',');
            writer.def(defs[index], &mut buffer);
        }
        (buffer, rest)
    };
    // A helper renders two batches of every three, since this thread also writes.
    let is_own = |number: usize| number.is_multiple_of(3);
    let batches =
        || (0..defs.len()).step_by(BATCH_DEFS).map(|start| start..defs.len().min(start + BATCH_DEFS)).enumerate();
    thread::scope(|scope| {
        let (sender, rendered) = mpsc::sync_channel(2);
        let help = move || {
            batches().filter(|&(number, _)| !is_own(number)).try_for_each(|(_, batch)| sender.send(render(batch)))
        };
        // Where it cannot start, the channel is closed.
        let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
        let mut head = b"{\"!instanceof\":{".to_vec();
        Writer { records, store, fields: Vec::new() }.instances(&defs, &mut head);
        head.extend_from_slice(b"},\"!tablegen_json_version\":1");
        out.write_all(&head)?;
        for (number, mut batch) in batches() {
            let mut ready = if is_own(number) { None } else { rendered.recv().ok() };
            while !batch.is_empty() {
                let (text, rest) = ready.take().unwrap_or_else(|| render(batch));
                out.write_all(&text)?;
                batch = rest;
            }
        }
        out.write_all(b"}\n")
    })
}

struct Writer<'a> {
    records: &'a Records,
    store: &'a Store,
    /// The name and position of each field of the last def, sorted.
    fields: Vec<(Symbol, usize)>,
}

impl Writer<'_> {
    fn instances(&self, defs: &[RecordRef], out: &mut Vec<u8>) {
        let mut instances = vec![Vec::new(); self.store.records.len()];
        for &def in defs {
            for class in &self.store.record(def).superclasses {
                instances[class.0 as usize].push(def);
            }
        }
        write_separated(self.store.sorted_by_name(&self.store.classes), b",", out, |class, out| {
            self.name(class, out);
            out.extend_from_slice(b":[");
            write_separated(&instances[class.0 as usize], b",", out, |&def, out| self.name(def, out));
            out.push(b']');
        });
    }

    fn def(&mut self, def: RecordRef, out: &mut Vec<u8>) {
        let (store, sources) = (self.store, &self.records.sources);
        let data = store.record(def);
        self.name(def, out);
        out.extend_from_slice(b":{\"!anonymous\":");
        out.extend_from_slice(if data.is_anonymous { b"true" } else { b"false" });
        out.extend_from_slice(b",\"!fields\":[");
        let lenient = data.fields.all().iter().filter(|field| field.lenient);
        write_separated(lenient, b",", out, |field, out| self.symbol(field.name, out));
        out.extend_from_slice(b"],\"!locs\":[");
        write_separated(&data.locs, b",", out, |&loc, out| {
            let path = sources.locate(loc).0.source.name();
            let file = path.rsplit(std::path::is_separator).next().unwrap_or(path);
            write_string(&format!("{file}:{}", sources.line_and_column(loc).0), out);
        });
        out.extend_from_slice(b"],\"!name\":");
        self.name(def, out);
        out.extend_from_slice(b",\"!superclasses\":[");
        write_separated(&data.superclasses, b",", out, |&class, out| self.name(class, out));
        out.push(b']');
        let fields = data.fields.all();
        // Neighbours are often of one class, and then have the same order.
        let fits = |&(name, position): &(Symbol, usize)| fields[position].name == name;
        if self.fields.len() != fields.len() || !self.fields.iter().all(fits) {
            self.fields = fields.iter().map(|field| field.name).zip(0..).collect();
            self.fields.sort_unstable_by_key(|&(name, _)| store.symbols.bytes(name));
        }
        for &(name, position) in &self.fields {
            // An identifier needs no escapes.
            out.extend_from_slice(b",\"");
            out.extend_from_slice(store.symbols.bytes(name));
            out.extend_from_slice(b"\":");
            self.value(fields[position].value, out);
        }
        out.push(b'}');
    }

    fn value(&self, value: Val, out: &mut Vec<u8>) {
        let values = &self.store.values;
        let items = values.items(value);
        match values.kind(value) {
            Kind::Unset => out.extend_from_slice(b"null"),
            Kind::Bit(bit) => out.push(b'0' + bit as u8),
            Kind::Int(int) => write_int(int, out),
            Kind::String(text) | Kind::Code(text) => self.symbol(text, out),
            Kind::Bits | Kind::List => {
                out.push(b'[');
                write_separated(items, b",", out, |&item, out| self.value(item, out));
                out.push(b']');
            }
            Kind::Def(def) => {
                out.extend_from_slice(b"{\"def\":");
                self.name(def, out);
                out.extend_from_slice(b",\"kind\":\"def\",\"printable\":");
                self.name(def, out);
                out.push(b'}');
            }
            Kind::Dag => {
                out.extend_from_slice(b"{\"args\":[");
                write_separated(items[2..].as_chunks::<2>().0, b",", out, |pair, out| {
                    out.push(b'[');
                    write_separated(pair, b",", out, |&item, out| self.value(item, out));
                    out.push(b']');
                });
                out.extend_from_slice(b"],\"kind\":\"dag\",");
                if items[1] != Val::UNSET {
                    out.extend_from_slice(b"\"name\":");
                    self.value(items[1], out);
                    out.push(b',');
                }
                out.extend_from_slice(b"\"operator\":");
                self.value(items[0], out);
                self.end_expression(value, None, out);
            }
            Kind::Variable(name) => {
                out.extend_from_slice(b"{\"kind\":\"var\"");
                self.end_expression(value, Some(name), out);
            }
            Kind::BitOf(index) if let Kind::Variable(name) = values.kind(items[0]) => {
                out.extend_from_slice(b"{\"index\":");
                write_int(index, out);
                out.extend_from_slice(b",\"kind\":\"varbit\"");
                self.end_expression(value, Some(name), out);
            }
            _ => {
                out.extend_from_slice(b"{\"kind\":\"complex\"");
                self.end_expression(value, None, out);
            }
        }
    }

    fn end_expression(&self, value: Val, variable: Option<Symbol>, out: &mut Vec<u8>) {
        let mut printable = Vec::new();
        self.store.write_value(value, &mut printable);
        out.extend_from_slice(b",\"printable\":");
        write_string(&String::from_utf8_lossy(&printable), out);
        if let Some(name) = variable {
            out.extend_from_slice(b",\"var\":");
            self.symbol(name, out);
        }
        out.push(b'}');
    }

    fn name(&self, record: RecordRef, out: &mut Vec<u8>) {
        self.symbol(self.store.record(record).symbol, out);
    }

    fn symbol(&self, symbol: Symbol, out: &mut Vec<u8>) {
        write_string(self.store.symbols.text(symbol), out);
    }
}

/// The position of the first byte that needs an escape.
fn find_special(text: &[u8]) -> Option<usize> {
    let is_special = |byte: u8| (byte < 0x20) | (byte == b'"') | (byte == b'\\');
    const ONES: u64 = u64::MAX / 255;
    let is_plain = |bytes: &[u8; 8]| {
        let any_below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
        let word = u64::from_le_bytes(*bytes);
        let any_is = |byte: u8| any_below(word ^ (ONES * u64::from(byte)), 1);
        (any_below(word, 0x20) | any_is(b'"') | any_is(b'\\')) & ONES << 7 == 0
    };
    let plain = 8 * text.as_chunks().0.iter().take_while(|bytes| is_plain(bytes)).count();
    if text.len() - plain < 8 && text.last_chunk().is_some_and(is_plain) {
        return None;
    }
    text[plain..].iter().position(|&byte| is_special(byte)).map(|at| plain + at)
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    let mut rest = text.as_bytes();
    while let Some(at) = find_special(rest) {
        out.extend_from_slice(&rest[..at]);
        match rest[at] {
            b'\n' => out.extend_from_slice(b"\\n"),
            b'\t' => out.extend_from_slice(b"\\t"),
            b'\r' => out.extend_from_slice(b"\\r"),
            quoted @ (b'"' | b'\\') => out.extend_from_slice(&[b'\\', quoted]),
            control => out.extend_from_slice(format!("\\u{control:04x}").as_bytes()),
        }
        rest = &rest[at + 1..];
    }
    out.extend_from_slice(rest);
    out.push(b'"');
}
