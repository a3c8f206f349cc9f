//! Notation, math and the body's own features.

use super::*;

#[test]
fn tex_arrives_byte_for_byte() {
    renders(&[
        (
            r"$\{2 \mid -1\}$; $\bar{G}_L$ and $\bar{H}_{R}$",
            r"⟦\{2 \mid -1\}⟧; ⟦\bar{G}_L⟧ and ⟦\bar{H}_{R}⟧",
        ),
        ("$a*b$ and $c*d$, $x<b>y$", "⟦a*b⟧ and ⟦c*d⟧, ⟦x&lt;b&gt;y⟧"),
        ("$$\nG + H\n=\nK\n- 1\n$$", "⟦G + H\n=\nK\n- 1⟧"),
        ("> $$\n> a\n> > b\n> $$", "⟦a\n&gt; b⟧"),
        ("- $$\n  a\n  # b\n  $$\n- c", "⟦a\n  # b⟧</span></span></li>\n<li>c"),
        ("so $a\n+ b$ holds", "<p>so ⟦a\n+ b⟧ holds</p>"),
        (r"\(x\) and \[y \\[2pt] z\]", r"⟦x⟧ and <span class="),
        (r"$a \text{ if $b$ }$", r"⟦a \text{ if $b$ }⟧"),
        ("\\begin{align}\na &= b\n\\end{align}", "⟦\\begin{align}\na &amp;= b\n\\end{align}⟧"),
        ("```math\na_1 + \\val{b}\n```", "⟦a_1 + {7}⟧"),
        ("*$x$*, **$n$**th and $G$'s", "<em>⟦x⟧</em>, <strong>⟦n⟧</strong>th and ⟦G⟧’s"),
        (r"It pays $3 and costs $7, or $3-$7; \$x\$", "<p>It pays $3 and costs $7, or $3-$7; $x$</p>"),
        ("- $HOME\n- in US$", "<li>$HOME</li>"),
        ("`$a$ {1|2} *3`\n\n    $b$ $$ *3\n\n```sh\necho $$ $a$\n```", ">echo $$ $a$\n<"),
        ("`$a$ {1|2} *3`", "<code>$a$ {1|2} *3</code>"),
        ("    $b$ {1|2} <x", "$b$ {1|2} &lt;x"),
        ("[a](/$x$/*2*3 '{1|2}')", r#"<a href="/$x$/*2*3" title="{1|2}">"#),
    ]);
    refuses(&[
        ("so ‸$$ x\n\ny", "never closed"),
        (r"so ‸$\frac12 is", "opens no formula"),
        (r"so ‸$ \alpha $ is", "no space"),
        (r"so ‸\(\alpha is", "never closed"),
        (r"so $x + ‸\bad$", "bad TeX"),
        ("> $$\n> \\val{x} + ‸\\bad\n> $$", "bad TeX"),
        ("+++\nsummary = 'so $‸\\bad$'\n+++\n", "bad TeX"),
    ]);
}

#[test]
fn games_stay_as_typed() {
    for text in [
        "{*|*}",
        "{ {5 | {3 | 1}} | 0}",
        "{{2|1}|0}",
        "{1|--1}",
        "{0,*|_a_...}",
        "{5 |\n3}",
        "{0 | *2,\n* | 0}",
        "{{1 |\n- 1}\n+ 2\n| 0}",
    ] {
        assert_eq!(
            html(&format!("{text} or {text}")),
            format!("<p>{0} or {0}</p>", format_args!("<span class=\"game\">{text}</span>"))
        );
    }
    let plain = [
        "*2 + *3 = *1, and 1* + 1* = 2",
        "both *, and ^*, and (*) or v*",
        "2*3 and 4*5, n*G + m*H, 2*(m + 1) and 2*len(x)",
        "*2+*3 = ↑* - 1/2*",
        "*n + *m is not G*",
        "* + * = 0",
        "{0, *, *2} and {*}",
        "so --1 is 1",
    ];
    for text in plain {
        assert_eq!(html(text), format!("<p>{text}</p>"));
    }
    assert_eq!(html("G' and H''"), format!("<p>{}</p>", escape("G' and H''")));
    renders(&[
        ("*2 is *small*, and so is 1*", "*2 is <em>small</em>, and so is 1*"),
        ("*the value *2 is small*", "<em>the value *2 is small</em>"),
        ("*a game of 1* is tepid*", "<em>a game of 1* is tepid</em>"),
        (
            "*Figure 1* shows *3 moves*, *2* and *n*",
            "<em>Figure 1</em> shows <em>3 moves</em>, <em>2</em> and <em>n</em>",
        ),
        (
            "*1984*, *C++*, *{1|0}* and **1* + 1**",
            "<em>1984</em>, <em>C++</em>, <em><span class=\"game\">{1|0}</span></em> and <strong>1* + 1</strong>",
        ),
        ("'option A' isn't \"B\" -- no", "‘option A’ isn’t “B” – no"),
        ("G <H and H> K, a <b and b> c, x <y> z", "G &lt;H and H&gt; K, a &lt;b and b&gt; c, x &lt;y&gt; z"),
        ("<P and Q> R", "<p>&lt;P and Q&gt; R</p>"),
        (
            "H<sub>2</sub> <span class='x' hidden>*y*</span>",
            "H<sub>2</sub> <span class='x' hidden><em>y</em></span>",
        ),
    ]);
}

#[test]
fn tables() {
    let head = "| a | b | c |\n|---|---|--:|\n";
    renders(&[
        (
            &format!("{head}| $\\{{0|1\\}}$ | {{2|0}} | half |"),
            "<td>⟦\\{0|1\\}⟧</td><td><span class=\"game\">{2|0}</span></td><td class=\"right\">half",
        ),
        (
            &format!("{head}| 1,024 | `a|b\\|c` |\n| `= {{1|0}}` | x |"),
            "<td class=\"numeric\">1,024</td><td><code>a|b|c</code></td>",
        ),
        ("| $n$ |\n|-|\n| x |", "<th scope=\"col\"><span role=\"group\" aria-label=\"n\">⟦n⟧</span></th>"),
        ("| | n |\n|-|-|\n| x | 1 |", "<thead><tr><td></td><th scope=\"col\" class=\"numeric\">n</th>"),
    ]);
    refuses(&[
        (&format!("{head}| 1 | 2 | 3 | ‸`= x` |"), "more cells"),
        ("| a | b |\n‸|---|---|---|\n", "different numbers of cells"),
    ]);
}

#[test]
fn headings_get_distinct_usable_ids() {
    let text = "# Title\n## The game {5 | 3}\n## $\\uparrow$\n## Proof\n## Proof\n## Lead\n## Set {1, 2} {#own}\n## 1. Gödel's\n## Site map\n## *\n\
                ```thermograph #lead\n```";
    let essay = essay(text);
    let ids: Vec<_> = essay.headings.iter().map(|heading| heading.id.as_str()).collect();
    assert_eq!(
        ids,
        [
            "the-game-5-3",
            "uparrow",
            "proof",
            "proof-1",
            "lead-1",
            "own",
            "section-1-gödels",
            "section-site-map",
            "section"
        ]
    );
    let plain: Vec<_> =
        essay.headings.iter().map(|heading| essay.plain(&heading.text, &Echo(&essay))).collect();
    assert_eq!([&plain[0], &plain[1], &plain[5]], ["The game {5 | 3}", "↑", "Set {1, 2}"]);
    assert_eq!(essay.anchor("1-gödels").map(|anchor| anchor.target), Some(Target::Heading(6)));
    assert!(essay.anchor("nowhere").is_none());
    refuses(&[
        ("## A {#x}\n## B {#‸x}", "twice"),
        ("## A {#‸a b}", "cannot be an id"),
        ("## A {#‸site-main}", "template"),
        ("<p id=x></p>\n\n$$ y $$ {#‸x}", "twice"),
    ]);
}

#[test]
fn a_heading_in_a_contents_list_has_no_links_or_notes() {
    let essay = essay("## *See* [this](a.md), [](#e)[^n] and [7]`= x`\n\n$$ x \\label{e} $$\n\n[^n]: Note.");
    assert_eq!(essay.html(&essay.headings[0].text, &mut Echo(&essay)), "<em>See</em> this, (1) and 7");
}

#[test]
fn notes() {
    renders(&[
        (
            "A[^x] b\n\n[^X]: *c*",
            "</sup><span class=\"note\" id=\"note-1\" role=\"note\"> <span class=\"note-number\">1</span> <em>c</em></span> b</p>",
        ),
        ("A[^x] b\n\n[^x]: c\n\n    d", " b</p>\n<div class=\"note\" id=\"note-1\" role=\"note\"><p>"),
        ("## Proof[^proof]\n\n[^proof]: c", "</h2>\n<div class=\"note\" id=\"note-1\""),
        ("[^b]: second[^a]\n[^a]: first[^b]\n\nA[^a]", "second<sup"),
        (
            "```thermograph\ncaption: A[^x] [b][c]\n```\n[^x]: d\n\n[c]: /e",
            "<a href=\"/e\">b</a></p></figcaption></figure>\n<div class=\"note\"",
        ),
        ("the lists [^] and [^, *]", "the lists [^] and [^, *]"),
    ]);
    refuses(&[
        ("A‸[^proof]", "not defined"),
        ("A[^x]\n\n[^x]: b\n\n‸[^x]: c", "twice"),
        ("A\n\n‸[^x]: b", "nothing refers"),
    ]);
}

#[test]
fn equations_theorems_and_images_are_numbered() {
    renders(&[
        (
            "$$ a $$\n\n$$ b \\label{eq:b} $$",
            "<span class=\"equation\" id=\"eq-b\"><span class=\"equation-body\" tabindex=\"0\">⟦b⟧</span><span class=\"equation-number\">(1)",
        ),
        ("$$ a $$ {#a} $$ b $$ {#b}", "(2)"),
        (r"by \eqref{a} and $\ref{b}$", "by <a href=\"#a\">→</a> and <a href=\"#b\">→</a>"),
        (
            "> [!lemma]\n> A.\n\n> [!Theorem] On $G$ {#m}\n> B.",
            "<div class=\"statement theorem\" id=\"m\">\n<p><span class=\"statement-head\">Theorem 2 <span class=\"statement-name\">(On ⟦G⟧)</span>.</span>\nB.</p>\n</div>",
        ),
        ("> [!proof] {#p}\n> B.", "Proof.</span>\nB."),
        (
            "```thermograph\n```\n![A *b*](c.png \"d\"){#e}",
            "<figure id=\"e\" class=\"figure image\"><div class=\"figure-body\" tabindex=\"0\"><img src=\"c.png\" alt=\"d\"></div><figcaption><p class=\"caption\"><a class=\"figure-number\" href=\"#e\">Figure 2.</a> A <em>b</em></p></figcaption></figure>\n",
        ),
        ("![A *b* {1|0}](c.png)", "<p><img src=\"c.png\" alt=\"A b {1|0}\"></p>"),
        ("a\n\n![](other.md#lead)\n\nb", "</p>\n<figure></figure><p>b"),
    ]);
    refuses(&[
        ("> [!‸theorm]\n> A.", "`theorem`"),
        ("‸::: theorem\nA.\n:::", "[!theorem]"),
        ("```‸proof\nA.\n```", "[!proof]"),
        (r"$x \label{‸a}$", "displayed"),
        ("see ‸![](other.md#lead)", "alone"),
    ]);
}

#[test]
fn links_in_raw_html_are_found() {
    let essay = essay(
        "<div id=box>\n<a href='a.md?x&amp;y'><img src=b.png></a><!-- <a href=c> -->\n</div>\n\n[](d.md) <e@f.g>",
    );
    let links: Vec<_> = essay.links.iter().map(|link| (link.kind, link.destination.as_str())).collect();
    assert_eq!(
        links,
        [
            (LinkKind::Worded, "a.md?x&y"),
            (LinkKind::Image, "b.png"),
            (LinkKind::Empty, "d.md"),
            (LinkKind::Worded, "mailto:e@f.g")
        ]
    );
    assert!(essay.anchor("box").is_some());
    refuses(&[("‸<!-- a\n\nb", "never closed")]);
}

#[test]
fn prose_is_what_no_claim_backs() {
    let text = "In [1976]{.given}, [7]`= x` of `8` had $9$ or *2.\n\n```thermograph\ncaption: Ten\n```";
    let prose: Vec<_> =
        essay(text).prose.iter().map(|prose| (&text[prose.span.range()], prose.kind, prose.place)).collect();
    let body = |text| (text, ProseKind::Text, Place::Body);
    let (math, game) = (("9", ProseKind::Math, Place::Body), ("*2", ProseKind::Notation, Place::Body));
    let caption = ("Ten", ProseKind::Text, Place::Caption);
    assert_eq!(
        prose,
        [body("In "), body(", "), body(" of "), body(" had "), math, body(" or "), game, body("."), caption]
    );
    assert!(html(text).starts_with("<p>In 1976, <span"));
}
