//! Work and memory that grow with the size of one value are counted.

use std::sync::Arc;

use crate::engine::Control;
use crate::expression::{Bound, Conventions, Linker, Machine, NoNames, parse};

/// The steps that an expression takes, and the bytes that its value is counted to hold.
fn usage(text: &str) -> (u64, u64) {
    let mut linker = Linker::new(&NoNames, 0, None);
    linker.expression(&parse(text).unwrap(), &[]);
    let code = Arc::new(Bound { program: linker.finish(text).program, inputs: Vec::new() });
    let mut machine = Machine::new(Conventions::default(), &Control::default());
    machine.run(&code, 0, &[]).unwrap();
    let spent = machine.store.meter.spent();
    (spent.steps, spent.bytes)
}

/// What a hundred more turns of a loop cost, where `x` is made only once.
fn hundred_more(body: &str, x: &str) -> (u64, u64) {
    let [fewer, more] = [1, 101].map(|turns| usage(&format!("[{body} for x in [{x}] for n in 1..{turns}]")));
    (more.0 - fewer.0, more.1 - fewer.1)
}

#[test]
fn each_copy_of_a_large_value_is_counted() {
    let text = format!("\"{}\"", "a".repeat(8_000));
    // Each value takes at least 4,000 bytes.
    for (body, x) in
        [("-x", "pow(2, 32000)"), ("x + n", "pow(2, 32000)"), (&text, "0"), ("subtraction(x)", "(1..500)")]
    {
        assert!(hundred_more(body, x).1 >= 100 * 4_000, "{body}");
    }
}

#[test]
fn each_look_at_a_large_value_is_counted() {
    // Each turn reads at least 8,000 bytes, and a step covers at most 80.
    for (body, x) in [
        ("x == x", "pow(2, 64000)"),
        ("argmax(y for y in [x, x])", "pow(2, 64000)"),
        ("grundy(x, 0)", "subtraction(1..1000)"),
    ] {
        assert!(hundred_more(body, x).0 >= 100 * 100, "{body}");
    }
}
