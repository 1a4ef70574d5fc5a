use patchwalk_model::patch::LeadSource;

use super::{build, damage, edit, patch};
use crate::{Entry, javascript};

const SHOP: &str = r#"
const greeting = "Grüße 😀", other = "Bye";
function total(items) { return items.map(item => item.price * 2).reduce(plus, 0); }
function plus(left, right) { return left + right; }
function minus(left, right) { return left - right; }
class Basket { static empty() { return greeting; } }
function render(page) {
    page.button("Print", () => page.print());
    page.button("Check out", () => page.pay(total(page.items), "Thank you"));
    return { password: "hunter two", mode: `${other} for now` };
}
"#;

#[test]
fn minifying_is_no_change() {
    let minified = r#"const q="Grüße 😀",z='Bye';function n(t,e){return t+e}function e(t){return t.map((function(t){return t.price*2})).reduce(n,0)}
        function r(e,t){return e-t}class B{static empty(){return q}}function o(t){t.button("Print",()=>t.print());
        t.button("Check out",()=>t.pay(e(t.items),"Thank you"));return{password:"hunter two",mode:`${z} for now`}}"#;
    assert_eq!(patch(&[("shop.js", SHOP)], &[("shop.js", minified)]).names(), [""; 0]);
}

#[test]
fn edit_is_its_own_functions_alone() {
    for (old, new, name) in [
        ("left + right", "right + left", "plus"),
        ("price * 2", "price * 3", "function in total (line 3)"),
        ("reduce(plus", "reduce(minus", "total"),
        ("return greeting", "return other", "Basket.empty"),
        ("\"Bye\"", "\"Farewell\"", "(top level)"),
        ("class Basket", "function times(a, b) { return a * b; } class Basket", "+times"),
    ] {
        assert_eq!(edit("shop.js", SHOP, old, new).names(), [name]);
    }
}

#[test]
fn other_callee_is_told_in_minified_code() {
    let handlers = "function a(){return 1}function b(){return 2}\non(()=>a());\nfunction c(){}on(()=>b(),a,b)";
    assert_eq!(edit("a.js", handlers, "=>a()", "=>b()").names(), ["function (line 2)"]);
    let script = "function a(){return 1}function b(){return 2}function c(){return a()+3}function d(){return a()*b()}";
    assert_eq!(edit("a.js", script, "a()+3", "b()+3").names(), ["c (line 1)"]);
}

#[test]
fn one_of_many_like_functions_is_told_by_its_place() {
    let script = "on(()=>!0);\nfunction first(){}\non(()=>!1);\nfunction second(){}\non(()=>!0);\non(()=>!1)";
    assert_eq!(edit("a.js", script, "on(()=>!1)", "on(()=>!0)").names(), ["function (line 3)"]);
}

#[test]
fn renumbered_modules_in_renamed_chunks_are_no_change() {
    let build = |[chunk, sum, view]: [u32; 3], hash: &str, word: &str| {
        let modules =
            [format!("{sum}:(e,t)=>{{t.sum=e=>e+{word}}}"), format!("{view}:(e,t,n)=>{{n({sum}).sum(n.e({chunk}))}}")];
        let modules = if sum < view { modules.join(",") } else { format!("{},{}", modules[1], modules[0]) };
        [format!("self.chunks.push([[{chunk}],{{{modules}}}])"), format!("import('./view.{hash}.js')")]
    };
    let [chunk, main] = build([7, 10, 20], "3f2a9c1b", "1");
    let after = |word| {
        let [new_chunk, new_main] = build([9, 31, 12], "77aa88bb", word);
        patch(
            &[("view.3f2a9c1b.js", &chunk), ("main.js", &main)],
            &[("view.77aa88bb.js", &new_chunk), ("main.js", &new_main)],
        )
    };
    assert_eq!([after("1").names(), after("2").names()], [vec![], vec!["sum"]]);
}

#[test]
fn function_that_moves_to_another_chunk_is_no_change() {
    let (save, load) = ("function save(a){a.write()}", "function load(a){a.read()}");
    assert_eq!(patch(&[("a.js", &*format!("{save}{load}"))], &[("a.js", save), ("b.js", load)]).names(), [""; 0]);
}

#[test]
fn copies_of_a_script_have_one_function() {
    let [before, after] =
        [1, 2].map(|it| ["a/x.js", "b/x.js"].map(|path| (path, format!("function save(){{f({it})}}"))));
    let outcome = patch(&before, &after);
    assert_eq!((outcome.names().len(), outcome.entries().len()), (1, 2));
}

#[test]
fn source_map_names_a_function() {
    let map = r#"{"version":3,"sources":["../src/export.ts"],"names":["toCsv"],"mappings":"AAIA,SAASA"}"#;
    let [before, after] =
        ["function a(){f(1)}", "function a(){f(2)}"].map(|script| [("a.js", script), ("a.js.map", map)]);
    assert_eq!(patch(&before, &after).names(), ["toCsv (src/export.ts:5)"]);
}

#[test]
fn offsets_are_in_utf16_from_the_start_of_a_pages_script() {
    let page = format!("<p>é</p><!-- <script>(</script> --><script type='text/x'>(</script><script>{SHOP}</script>");
    let outcome = edit("index.html", &page.replace('\n', "\r\n"), "return greeting", "return greeting + 1");
    let script = Vec::from_iter(SHOP.replace("return greeting", "return greeting + 1").encode_utf16());
    let [Entry::Script { script_length, span }] = &outcome.entries()[..] else { panic!("{:?}", outcome.names()) };
    let text = String::from_utf16_lossy(&script[span.start as usize..span.end as usize]);
    assert_eq!((*script_length as usize, text.as_str()), (script.len(), "empty() { return greeting + 1; }"));
}

#[test]
fn spans_are_those_of_v8() {
    let script =
        "/* é😀 */ async function a() {} function* b() {} x = async y => (1), z = (function () {}), w = ((v) => {});
        o = { m() {}, async *n() {}, get p() {}, set p(v) {}, ['q']() {}, r: function () {}, 5(a) {} };
        class C { constructor() {} static s() {} static async t() {} static get u() {} #v() {} async w() {} }\n";
    let list = "const session = new (require('inspector').Session)(); session.connect(); session.post('Profiler.enable');
        session.post('Profiler.startPreciseCoverage', { callCount: true });
        require('vm').runInThisContext(fs.readFileSync('a.js', 'utf8'), { filename: 'own' });
        session.post('Profiler.takePreciseCoverage', (_, { result }) => fs.writeFileSync('out', result
            .find(it => it.url === 'own').functions.map(({ ranges: [it] }) => ` ${it.startOffset}..${it.endOffset} `).join('')));";
    let folder = build(&[("a.js", script), ("list.js", list)], "node -e \"$(cat list.js)\"");
    let (known, entries) =
        (std::fs::read_to_string(folder.path().join("out")).unwrap(), patch(&[], &[("a.js", script)]).entries());
    assert_eq!(entries.len(), 19);
    for entry in entries {
        assert!(
            matches!(&entry, Entry::Script { span, .. } if known.contains(&format!(" {span:?} "))),
            "{entry:?}: {known}"
        );
    }
}

#[test]
fn leads_are_its_strings_and_those_around_its_callers() {
    let outcome = edit("shop.js", SHOP, "page.items", "page.goods");
    assert_eq!(outcome.leads(LeadSource::Function), ["Thank you"]);
    assert_eq!(outcome.leads(LeadSource::Caller)[0], "Check out");
    assert_eq!(edit("shop.js", SHOP, "price * 2", "price").leads(LeadSource::Caller)[0], "Thank you");
    assert!(!format!("{:?}", edit("shop.js", SHOP, "hunter two", "hunter three").changes).contains("hunter"));
}

#[test]
fn deep_nesting_is_refused_before_it_overflows_the_stack() {
    let ways = [
        "(",
        "[",
        "{a:",
        "`${",
        "!",
        "a=",
        "a=>",
        "a?a:",
        "a+",
        "a.",
        "new ",
        "if(a)",
        "if(a)a,a;else ",
        "x:",
        "(')'+",
    ];
    let after = Vec::from_iter(ways.map(|way| (format!("{}.js", way.replace('/', "")), way.repeat(30_000) + "a")));
    let after = Vec::from_iter(after.iter().map(|(path, script)| (path.as_str(), script)));
    assert_eq!(patch(&[], &after).unmeasured().len(), ways.len());

    let deepest = ["a=>".repeat(3000), "new ".repeat(19_000), "if(a)a;else ".repeat(9000), "a+".repeat(19_000)];
    for script in deepest {
        assert_eq!(patch(&[], &[("a.js", script + "a")]).unmeasured(), [""; 0]);
    }
}

#[test]
fn damaged_script_is_read_or_refused() {
    let page = format!("<script>{SHOP}</script><script>push([[1],{{2:(a,b,c)=>c(2,/[/]/,'a.0123abcd.js')}}])</script>");
    damage::check_code(page.as_bytes(), |bytes| {
        Some(javascript::read_page(&String::from_utf8_lossy(bytes), 0, &damage::context()))
    });
}
