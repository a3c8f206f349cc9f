//! Slips of the pen that would change what a page says without a word, and sound text that is like them.

use super::*;

#[test]
fn what_touches_a_checked_phrase_is_pointed_out() {
    refuses(&[
        ("1‸[7]`= x`", "digits before"),
        ("**1**‸[7]`= x`", "digits before"),
        ("&#49;‸[7]`= x`", "digits before"),
        ("0.‸[5]`= x`", "digits before"),
        ("17,‸[255]`= x`", "digits before"),
        ("is −‸[7]`= x`", "sign"),
        ("is $-$‸[7]`= x`", "sign"),
        ("## At (-‸[7]`= x`)", "sign"),
        ("‸[7]`= x`0", "digits after"),
        ("‸[7]`= x`.5", "digits after"),
        ("‸[7]`= x`,000", "digits after"),
        ("a[^n]\n\n[^n]: ‸[7]`= x`²", "digits after"),
        ("‸[7]`= x`<sup>2</sup>", "digits after"),
        ("‸[7]`= x`%", "scale"),
        ("is ‸[7]`= x`*, so", "star"),
        ("‸[7]`= x` million", "scale"),
        ("is minus ‸[seven]`= x`", "sign"),
        ("Negative ‸[seven]`= x`", "sign"),
        ("is *‸[7]`= x`, so", "star"),
        ("‸[7]`= x` 1/2", "digits after"),
        ("twenty ‸[seven]`= x`", "name"),
        ("Eighty-‸[one]`= x`", "name"),
        ("‸[eighty]`= x`-one", "name"),
        ("```thermograph\ncaption: 1‸[7]`= x`\n```", "digits before"),
    ]);
}

#[test]
fn what_touches_an_inserted_value_is_pointed_out() {
    refuses(&[
        ("7‸`= x`", "does not check"),
        ("**seven**‸`= x`", "does not check"),
        ("(seven)‸`= x`", "does not check"),
        ("{2|0}‸`= x`", "does not check"),
        ("$7$‸`= x`", "does not check"),
        ("[seven](a.md)‸`= x`", "does not check"),
        ("‸`= x`0", "digits touch"),
        ("$2 ‸\\val{x}$", "digits touch"),
        ("$‸\\val{x}0$", "digits touch"),
        ("[seven‸],`= x`", "punctuation"),
        ("[seven‸]<!-- so -->`= x`", "not being checked"),
        ("[seven‸]&#32;`= x`", "not being checked"),
        ("[seven‸]=`3 + 4`", "not being checked"),
        ("[seven‸](`= 3 + 4`)", "not being checked"),
        ("[seven‸]{`= 3 + 4`}", "not being checked"),
        ("[seven‸]`= `", "not being checked"),
        ("[seven‸]`=> 7`", "not being checked"),
    ]);
}

#[test]
fn a_claim_may_stand_in_a_range_a_list_or_a_compound_word() {
    let texts = [
        "[3]`= x`–[7]`= y`, 3-[7]`= y` and [3]`= x`/[4]`= y`",
        "period-[7]`= x`, [7]`= x`-fold, the [7]`= x`th, 1,[2]`= x`,3 and [7]`= x`. 5 more",
        "[31]`= 100 * x`% or `= x`%, *`= x` and (`= x`)",
        "$[0, 1]$ `= x`, [1], `= x` and $t =$`= x`",
        "$x^2\\val{x} + \\frac12\\val{x} + \\sqrt2\\val{x} + 2 \\cdot \\val{x}^2$",
        "| 1 | [7]`= x` |\n|-|-|\n|1|`= x`|",
        "値は`= x`です",
        "*[7]`= x`*, **[7]`= x`** and *all [7]`= x`* or *2",
    ];
    renders(&texts.map(|text| (text, "checked")));
}

#[test]
fn a_claim_that_has_strayed_in_a_block_is_refused() {
    refuses(&[
        ("```thermograph\ncaption: Hot. ‸claim: mean == 2\n```", "nothing checks"),
        ("```thermograph\ncaption: Hot.\n  ‸claim mean == 2\n```", "indented"),
        ("```thermograph\ncaption: Hot.\n  ‸assert: mean == 2\n```", "indented"),
        ("```thermograph\ncaption: Hot.\n  ‸claims: is_hot\n```", "indented"),
        ("```\n‸claims: 1 == 2\n```", "nothing checks"),
        ("```thermograph\ncaption: Hot. ‸claim: mean > 2\n```", "nothing checks"),
        ("```thermograph\ncaption: Hot. ‸rule: x > 2\n```", "nothing checks"),
        ("```\nover: x in 1..3\n‸rule: x > 5\n```", "nothing checks"),
        ("```thermograph\ngame: 0\n```\n‸rule: is_hot(g)", "nothing checks"),
        ("‸:::thermograph\ngame: 0\n:::", "backticks"),
        ("```‸claim\n1 == 2\n```", "no kind"),
        ("```\n‸thermograph\ngame: 0\n```", "opening fence"),
        ("‸'''thermograph\ngame: 0", "backticks"),
        ("```thermograph\ngame: 0\n```\n‸claim: false", "nothing checks"),
    ]);
    renders(&[(
        "```thermograph\ncaption: We claim: it is\n  hot: [so]`= a == b`.\n```",
        "We claim: it is hot",
    )]);
}

#[test]
fn subscripts_are_not_emphasis() {
    let texts = ["+_2 and -_2, or +_{1} + +_{2}", "G^{R}_1 and x_{a}", "(G + H)_1 and −_G and G_{n}"];
    renders(&texts.map(|text| (text, text)));
    renders(&[
        ("_the tiny +_2_, so-_a b_", "<em>the tiny +_2</em>, so-<em>a b</em>"),
        ("_{1|0}_", "<em><span"),
    ]);
}

#[test]
fn a_letter_between_angles_is_a_tag_only_if_it_is_closed() {
    renders(&[("a <b> c and x <i> y", "a &lt;b&gt; c and x &lt;i&gt; y"), ("a <b>c</b>", "a <b>c</b>")]);
    renders(&[("Use the <title> tag.", "the &lt;title&gt; tag"), ("a <style>b{}</style>", "a <style>")]);
}

#[test]
fn a_sentence_that_wraps_at_a_sign_is_pointed_out() {
    refuses(&[
        ("The value of G\n- ‸1 is small.", "starts a list"),
        ("The sum G\n+ ‸H is hot.", "starts a list"),
        ("It is equal to\n* ‸and so is fuzzy.", "starts a list"),
        ("The mean is\n1. ‸So it is hot.", "starts a list"),
        ("G + H\n=\n‸K", "makes a heading"),
        ("We know that G\n> ‸0 here.", "starts a quotation"),
    ]);
    renders(&[
        ("The options are\n- 1\n- 2", "<li>2</li>"),
        ("The steps are\n1. Move\n2. Win", "<li>Win</li>"),
        ("One option:\n- 1", "<li>1</li>"),
        ("He wrote\n> A game\n> is a pair.", "<blockquote>"),
        ("He wrote\n> I agree.", "<blockquote>"),
    ]);
}

#[test]
fn a_formula_with_no_command_may_be_left_open_too() {
    refuses(&[("So ‸$x^2 + y is small.", "opens no formula"), ("So ‸$ G + H $ is.", "opens no formula")]);
    renders(&["Set $HOME_DIR first.", "Pay 5$ a day."].map(|text| (text, text)));
}

#[test]
fn front_matter_with_damaged_marks_does_not_publish_a_draft() {
    refuses(&[
        ("----\n‸draft: true\n----\nx", "front matter"),
        ("++++\n‸draft = true\n++++\nx", "front matter"),
        ("—\n‸title: A\n—\nx", "front matter"),
        ("‸title: A\ndraft: true\n---\nx", "front matter"),
        ("<!-- so -->\n---\n‸draft: true\n---\nx", "front matter"),
        ("{\"‸draft\": true}\n\nx", "front matter"),
        ("+++\n[‸extra]\ndraft = true\n+++\nx", "no effect"),
    ]);
}

#[test]
fn accents_are_read_alike_however_they_are_stored() {
    assert_eq!(decode("essay.md", "Go\u{308}del".as_bytes()).unwrap().text, "Gödel");
}

#[test]
fn quotation_marks_from_latex_hide_no_claim() {
    let essay = essay("The ``hot'' games number [eight]`= x`, unlike the ``cold'' ones and `$G$' or `so'.");
    assert_eq!((essay.directives.claims.len(), essay.faults.len()), (1, 4));
    refuses(&[("The ‸``hot'' games.", "LaTeX"), ("A ‸`hot' game.", "LaTeX")]);
    renders(&[("`G'` and `H''`, ``a\"b`` or ``c``", "<code>G'</code> and <code>H''</code>, <code>a")]);
}

#[test]
fn stars_of_games_are_told_from_italic_variables() {
    let games = [
        "{0,*2,*} and (*2,*)",
        "0,*,*2,*3,*",
        "The nimber *(n+1) differs from ↑*.",
        "*2 + (1/2)*",
        "2*n*m and a*b*c",
    ];
    renders(&games.map(|text| (text, text)));
    renders(&[
        ("The nimber *$n$ differs from 1*.", "*⟦n⟧ differs from 1*."),
        ("*f*(*x*) = 2*n* + 1 for *n = 3*.", "<em>f</em>(<em>x</em>) = 2<em>n</em> + 1 for <em>n = 3</em>."),
        ("*(n+1)* and *$n$* and *(a-b) holds*", "<em>(n+1)</em> and <em>⟦n⟧</em> and <em>(a-b) holds</em>"),
        ("*see (1-2)* now", "<em>see (1-2)</em> now"),
        ("*the game *2* is hot", "<em>the game *2</em> is hot"),
        ("*the *2* games*", "<em>the <em>2</em> games</em>"),
    ]);
}

#[test]
fn a_space_in_an_address_is_pointed_out() {
    refuses(&[("See [this](‸My Essay.md#end).", "`<My Essay.md#end>`"), ("![a](‸my board.PNG)", "a space")]);
    renders(&[("So [0, 1](a b) stays.", "[0, 1](a b)")]);
}
