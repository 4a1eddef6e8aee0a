//! Records, values and types in TableGen's own syntax.

use std::io::{self, Write};

use super::{flush_if_full, write_int, write_separated};
use crate::store::{FieldData, Kind, Operator, RecordRef, Shape, Store, Symbol, Type, Val};

/// How much of a value an error message shows.
const SHOWN_BYTES: usize = 300;

pub(crate) fn write_records(store: &Store, out: &mut dyn Write) -> io::Result<()> {
    let mut buffer = Vec::new();
    for (heading, keyword, records) in [("Classes", "class ", &store.classes), ("Defs", "def ", &store.defs)] {
        writeln!(buffer, "------------- {heading} -----------------")?;
        for record in store.sorted_by_name(records) {
            buffer.extend_from_slice(keyword.as_bytes());
            store.write_record(record, &mut buffer);
            flush_if_full(&mut buffer, out)?;
        }
    }
    out.write_all(&buffer)
}

impl Store {
    /// A value for a message.
    pub fn show(&self, value: Val) -> String {
        let mut text = Vec::new();
        self.write_value_up_to(value, SHOWN_BYTES, &mut text);
        if text.len() > SHOWN_BYTES {
            text.truncate(SHOWN_BYTES);
            text.extend_from_slice(b"...");
        }
        String::from_utf8_lossy(&text).into_owned()
    }

    pub fn show_unquoted(&self, value: Val) -> String {
        self.values.as_string(value).map_or_else(|| self.show(value), |text| self.symbols.text(text).to_owned())
    }

    pub fn show_type(&self, ty: Type) -> String {
        let mut text = Vec::new();
        self.write_type(ty, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    pub(super) fn sorted_by_name(&self, records: &[RecordRef]) -> Vec<RecordRef> {
        let mut named: Vec<_> = records.iter().map(|&record| (self.record_name(record), record)).collect();
        named.sort_unstable();
        named.into_iter().map(|(_, record)| record).collect()
    }

    pub fn write_record(&self, record: RecordRef, out: &mut Vec<u8>) {
        let data = self.record(record);
        self.write_unquoted(data.name, out);
        if !data.parameters.all().is_empty() {
            out.push(b'<');
            write_separated(data.parameters.all(), b", ", out, |parameter, out| self.write_field(parameter, out));
            out.push(b'>');
        }
        out.extend_from_slice(if data.superclasses.is_empty() { b" {" } else { b" {\t//" });
        for &class in &data.superclasses {
            out.push(b' ');
            self.write_symbol(self.record(class).symbol, out);
        }
        out.push(b'\n');
        for lenient in [true, false] {
            for field in data.fields.all().iter().filter(|field| field.lenient == lenient) {
                out.extend_from_slice(b"  ");
                self.write_field(field, out);
                out.extend_from_slice(b";\n");
            }
        }
        out.extend_from_slice(b"}\n");
    }

    fn write_field(&self, field: &FieldData, out: &mut Vec<u8>) {
        if field.lenient {
            out.extend_from_slice(b"field ");
        }
        match self.values.kind(field.value) {
            Kind::Code(_) => out.extend_from_slice(b"code"),
            _ => self.write_type(field.ty, out),
        }
        out.push(b' ');
        self.write_symbol(field.name, out);
        out.extend_from_slice(b" = ");
        self.write_value(field.value, out);
    }

    fn write_symbol(&self, symbol: Symbol, out: &mut Vec<u8>) {
        out.extend_from_slice(self.symbols.bytes(symbol));
    }

    fn write_type(&self, ty: Type, out: &mut Vec<u8>) {
        match self.types.shape(ty) {
            Shape::None => out.push(b'?'),
            Shape::Bit => out.extend_from_slice(b"bit"),
            Shape::Int => out.extend_from_slice(b"int"),
            Shape::String => out.extend_from_slice(b"string"),
            Shape::Dag => out.extend_from_slice(b"dag"),
            Shape::Bits(width) => out.extend_from_slice(format!("bits<{width}>").as_bytes()),
            Shape::List(element) => {
                out.extend_from_slice(b"list<");
                self.write_type(element, out);
                out.push(b'>');
            }
            Shape::Record => match self.types.classes(ty) {
                &[class] => self.write_symbol(self.record(class).symbol, out),
                classes => {
                    out.push(b'{');
                    write_separated(classes, b", ", out, |&class, out| {
                        self.write_symbol(self.record(class).symbol, out)
                    });
                    out.push(b'}');
                }
            },
        }
    }

    fn write_unquoted(&self, value: Val, out: &mut Vec<u8>) {
        match self.values.as_string(value) {
            Some(text) => self.write_symbol(text, out),
            None => self.write_value(value, out),
        }
    }

    pub fn write_value(&self, value: Val, out: &mut Vec<u8>) {
        self.write_value_up_to(value, usize::MAX, out);
    }

    /// Writes a value, but gives up on the rest once `out` is longer than `limit`.
    pub fn write_value_up_to(&self, value: Val, limit: usize, out: &mut Vec<u8>) {
        if out.len() > limit {
            return;
        }
        let items = self.values.items(value);
        let write = |&item: &Val, out: &mut Vec<u8>| self.write_value_up_to(item, limit, out);
        match self.values.kind(value) {
            Kind::Unset => out.push(b'?'),
            Kind::Bit(bit) => out.push(b'0' + bit as u8),
            Kind::Int(int) => write_int(int, out),
            Kind::String(text) => enclose("\"", "\"", out, |out| self.write_symbol(text, out)),
            Kind::Code(text) => enclose("[{", "}]", out, |out| self.write_symbol(text, out)),
            Kind::Def(def) => self.write_unquoted(self.record(def).name, out),
            Kind::Variable(name) => self.write_symbol(name, out),
            Kind::AnonymousName(number) => enclose("anonymous_", "", out, |out| write_int(number, out)),
            Kind::Bits => enclose("{ ", " }", out, |out| write_separated(items.iter().rev(), b", ", out, write)),
            Kind::List => enclose("[", "]", out, |out| write_separated(items, b", ", out, write)),
            Kind::Dag => enclose("(", ")", out, |out| {
                for (index, [value, name]) in items.as_chunks().0.iter().enumerate() {
                    out.extend_from_slice([&b""[..], b" ", b", "][index.min(2)]);
                    write(value, out);
                    if *name != Val::UNSET {
                        enclose(":$", "", out, |out| self.write_unquoted(*name, out));
                    }
                }
            }),
            Kind::BitOf(index) => {
                write(&items[0], out);
                enclose("{", "}", out, |out| write_int(index, out));
            }
            Kind::Field(name, _) => {
                write(&items[0], out);
                enclose(".", "", out, |out| self.write_symbol(name, out));
            }
            Kind::Instance(class, _) => {
                self.write_symbol(self.record(class).symbol, out);
                enclose("<", ">", out, |out| write_pairs(items, out, &write));
            }
            Kind::Operation(operator, written, _) => self.write_operation(operator, written, items, out, &write),
        }
    }

    fn write_operation(&self, operator: Operator, written: Type, operands: &[Val], out: &mut Vec<u8>, write: &Writer) {
        match operator {
            Operator::Element | Operator::Slice => {
                write(&operands[0], out);
                return enclose("[", "]", out, |out| write(&operands[1], out));
            }
            Operator::InclusiveRange => return write_separated(operands, b"...", out, write),
            _ => enclose("!", operator.name(), out, |_| {}),
        }
        if written != Type::NONE && operator != Operator::GetDagOp {
            enclose("<", ">", out, |out| self.write_type(written, out));
        }
        enclose("(", ")", out, |out| match operator {
            Operator::Cond => write_pairs(operands, out, write),
            _ => write_separated(operands.iter().enumerate(), b", ", out, |(index, operand), out| {
                if operator.binders().contains(&index) {
                    self.write_unquoted(*operand, out)
                } else {
                    write(operand, out)
                }
            }),
        });
    }
}

type Writer<'a> = dyn Fn(&Val, &mut Vec<u8>) + 'a;

fn write_pairs(items: &[Val], out: &mut Vec<u8>, write: &Writer) {
    write_separated(items.as_chunks::<2>().0, b", ", out, |pair, out| write_separated(pair, b": ", out, write));
}

fn enclose(before: &str, after: &str, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.extend_from_slice(before.as_bytes());
    write(out);
    out.extend_from_slice(after.as_bytes());
}
