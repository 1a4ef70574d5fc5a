//! The one page of all applications. It has no script.

use jiff::Timestamp;
use patchwalk_core::Verdict;
use patchwalk_core::present::escape::html as escape;
use patchwalk_core::present::wording::duration;
use patchwalk_core::state::words::{capitalise, count};

use super::{Checked, Overview};
use crate::output::REPORT;
use crate::subject::upgrade::Update;

const FINDINGS_SHOWN: usize = 3;
const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Patchwalk report</title>"#;
const STYLE: &str = include_str!("style.css");

pub(super) fn render(overview: &Overview) -> String {
    let verdicts = [Verdict::Regressed, Verdict::Incomplete, Verdict::Clean].into_iter();
    let tally = verdicts.filter(|it| overview.with(*it) > 0).map(|it| format!("{} {it}", overview.with(it)));
    let mut facts = format!("<p>{}.", count(overview.pending.len(), "pending update"));
    if !overview.applications.is_empty() {
        facts += &format!(" Of the applications that use them: {}.", Vec::from_iter(tally).join(", "));
    }
    let omissions = overview.omissions().join("; ");
    if !omissions.is_empty() {
        facts += &format!(r#"</p><p class="omissions"><b>Not tested:</b> {}."#, escape(&omissions));
    }
    let (verdict, headline) = (overview.verdict(), escape(&overview.headline()));
    let mut parts = vec![format!(r#"<header class="{verdict}"><h1>{headline}</h1>{facts}</p></header>"#)];
    if let Some(command) = overview.hold_command() {
        let (command, effects) = (escape(&command), escape(&overview.effects_of_the_hold().join(" ")));
        parts.push(format!(
            r#"<section id="hold"><h2>To roll out the rest</h2><pre>{command}</pre><p>{effects}</p></section>"#
        ));
    }
    parts.extend(overview.worst_first().into_iter().map(|one| application(one, overview)));
    let unchecked = overview.unchecked();
    if !unchecked.is_empty() {
        let title = format!("{} in no check", count(unchecked.len(), "update"));
        let why = "<p>No application that was checked uses these, so nothing is said of them.</p>";
        parts.push(format!("<section>{}</section>", details(&title, &(why.to_owned() + &updates(unchecked)))));
    }
    parts.extend(overview.remarks.iter().map(|remark| format!("<p>Note: {}</p>", escape(remark))));
    parts.push(format!(
        "<footer>Patchwalk {} · {} · {}</footer>",
        env!("CARGO_PKG_VERSION"),
        Timestamp::now().strftime("%Y-%m-%d %H:%M UTC"),
        duration(overview.seconds as f64)
    ));
    format!("{HEAD}\n<style>\n{STYLE}</style>\n<main>\n{}\n</main>\n", parts.join("\n"))
}

fn application(one: &Checked, overview: &Overview) -> String {
    let (verdict, name) = (one.verdict(), escape(&one.name()));
    let title = match one.summary {
        Some(_) => format!(r#"<a href="{}/{REPORT}">{name}</a>"#, escape(&one.out)),
        None => name,
    };
    let version = match overview.versions(one) {
        Some((before, after)) if before != after => format!("{before} → {after}"),
        Some((version, _)) if one.updates.is_empty() => version.to_owned(),
        Some((version, _)) => format!("{version}, with updates of what it uses"),
        None => "Not from a package".to_owned(),
    };
    let mut parts = vec![
        format!(r#"<div class="title"><h2>{title}</h2><span class="verdict">{verdict}</span></div>"#),
        format!(r#"<p class="version">{}</p>"#, escape(&version)),
    ];
    parts.extend(one.summary.is_some().then(|| format!("<p>{}</p>", escape(&one.extent().join(" · ")))));

    let failing = Vec::from_iter(one.failing(overview.fail_on));
    let shown = failing.iter().take(FINDINGS_SHOWN).map(|it| format!("<b>{}</b> {}", it.severity, escape(&it.title)));
    let more = failing.len().saturating_sub(FINDINGS_SHOWN);
    parts.push(items(shown.chain((more > 0).then(|| format!("and {more} more")))));
    if !one.culprits.is_empty() {
        let culprits = one.culprits.iter().map(|name| format!("<code>{}</code>", escape(name)));
        parts.push(format!("<p>Caused by {}</p>", Vec::from_iter(culprits).join(", ")));
    }
    parts.extend(one.caveats().iter().map(|it| format!(r#"<p class="caveat">{}</p>"#, escape(&capitalise(it)))));

    if let Some(summary) = &one.summary {
        let tasks = summary
            .tasks
            .iter()
            .map(|it| format!("{}{}", escape(&it.title), if it.done { "" } else { " <b>(not done)</b>" }));
        parts.extend((!summary.tasks.is_empty()).then(|| details("Main tasks", &items(tasks))));
        let remarks = summary.remarks.iter().map(|remark| escape(&capitalise(remark)));
        parts.extend((!summary.remarks.is_empty()).then(|| details("Remarks", &items(remarks))));
    }
    let title = format!("Touched by {}", count(one.updates.len(), "update"));
    parts.extend((!one.updates.is_empty()).then(|| details(&title, &updates(&one.updates))));
    format!(r#"<article class="{verdict}">{}</article>"#, parts.concat())
}

fn updates<'a>(updates: impl IntoIterator<Item = &'a Update>) -> String {
    items(updates.into_iter().map(|Update { name, before, after }| {
        let before = before.as_deref().unwrap_or("new");
        format!(r#"<code>{}</code> <span class="version">{} → {}</span>"#, escape(name), escape(before), escape(after))
    }))
}

fn items(items: impl Iterator<Item = String>) -> String {
    let items = String::from_iter(items.map(|item| format!("<li>{item}</li>")));
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}

fn details(title: &str, content: &str) -> String {
    format!("<details><summary>{title}</summary>{content}</details>")
}
