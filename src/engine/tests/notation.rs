//! How games are printed.

use super::{Written, braces, integer, store, switch};
use crate::engine::{Game, Rational};

fn atom(quarters: i64, ups: i64, nimber: i64) -> Written {
    Written::Atom { quarters, ups, nimber }
}

fn over(left: Written, right: Written) -> Written {
    braces(&[left], &[right])
}

#[test]
fn games_print_in_ascii_and_as_the_books_do() {
    let tiny_two = over(integer(0), switch(0, -2));
    let cases = [
        (atom(-7, 0, 0), "-7/4", r"-\frac{7}{4}"),
        (over(integer(0), atom(0, 0, 1)), "^", r"{\uparrow}"),
        (atom(0, 1, 1), "^*", r"{\uparrow}{\ast}"),
        (atom(-4, -2, 0), "-1vv", r"-1{\Downarrow}"),
        (atom(0, -9, 8), "v9*8", r"{\downarrow}9{\ast}8"),
        (atom(8, 0, 3), "2+*3", r"2+{\ast}3"),
        (atom(8, 10, 0), "2+^10", r"2+{\uparrow}10"),
        (switch(1, -1), "{1 | -1}", r"{\pm}1"),
        (over(atom(4, 0, 1), atom(-4, 0, 1)), "{1* | -1*}", r"{\pm}(1{\ast})"),
        (over(switch(2, 1), switch(-1, -2)), "{{2 | 1} | {-1 | -2}}", r"{\pm}\{2 \mid 1\}"),
        (tiny_two.plus_integer(1), "{1 | {1 | -1}}", r"1{\boldsymbol{+}}_{2}"),
        (tiny_two, "{0 | {0 | -2}}", r"{\boldsymbol{+}}_{2}"),
        (over(switch(2, 0), integer(0)), "{{2 | 0} | 0}", r"{\boldsymbol{-}}_{2}"),
        (over(integer(3), switch(2, 1)), "{3 | {2 | 1}}", r"\{3 \mathrel{\|} 2 \mid 1\}"),
        (
            braces(&[switch(5, 2), integer(3)], &[integer(0)]),
            "{3, {5 | 2} | 0}",
            r"\{3, \{5 \mid 2\} \mid 0\}",
        ),
        (
            over(braces(&[switch(5, 2), integer(3)], &[integer(1)]), integer(0)),
            "{{3, {5 | 2} | 1} | 0}",
            r"\{\{3, \{5 \mid 2\} \mid 1\} \mid 0\}",
        ),
    ];
    let mut store = store();
    for (written, ascii, tex) in cases {
        let game = written.value(&mut store).unwrap();
        assert_eq!(store.ascii(game).unwrap(), ascii);
        let notation = store.abbreviated(game, ascii.len()).unwrap();
        assert_eq!((&*notation.ascii, &*notation.tex, notation.is_shortened), (ascii, tex, false));
    }
}

#[test]
fn a_huge_game_or_number_is_shortened_with_little_work() {
    let mut store = store();
    let switches = (1..=40).map(|size| switch(size, 0));
    let sum = switches
        .fold(Game::ZERO, |sum, term| term.value(&mut store).and_then(|term| store.add(sum, term)).unwrap());
    let number = store.number(&Rational::power_of_two(100_000)).unwrap();
    let before = store.meter.spent().steps;
    for game in [sum, number] {
        let notation = store.abbreviated(game, 60).unwrap();
        assert!(notation.is_shortened && notation.ascii.len() <= 60, "{notation:?}");
        assert!(notation.tex.contains(r"\cdots"), "{notation:?}");
    }
    assert!(store.meter.spent().steps - before < 100_000);
}
