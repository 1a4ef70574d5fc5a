//! All oracles in one table: what each catches, what it misses, and what it costs.

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::Finding;
use patchwalk_core::present::Digest;
use patchwalk_core::present::oracles::{Score, yardstick};
use patchwalk_core::present::route::Page;
use patchwalk_core::present::wording::{self, amount, many, number, size};
use patchwalk_core::state::words::capitalise;

use crate::session::Session;

#[component]
pub fn OraclesPage(session: Session, usual: Arc<Digest>, scores: Arc<[Score]>) -> impl IntoView {
    let findings: Vec<_> = yardstick(&usual.summary).collect();
    let most = scores.iter().map(|score| score.cost.comparisons).max().unwrap_or(0).max(1);
    let row = |score: &Score| {
        let oracle = score.oracle;
        let share = format!("--share:{}%", 100 * score.cost.comparisons / most);
        view! {
            <tr class:chosen=move || session.oracle.get() == oracle>
                <th scope="row">
                    <a href=usual.run.href(Page::default(), oracle)>{oracle.to_string()}</a>
                    <small>{capitalise(&wording::oracle(oracle))}</small>
                </th>
                <td class="catches" data-label="Catches">{catches(&usual, &findings, score)}</td>
                <td data-label="Other differences">{score.catches.as_ref().map(|_| number(score.others))}</td>
                <td data-label="Comparisons" class="cost" style=share>{amount(score.cost.comparisons)}</td>
                <td data-label="Stored">{size(score.cost.bytes)}</td>
            </tr>
        }
    };
    let headings = ["Oracle", "Catches", "Other differences", "Comparisons", "Stored"];
    view! {
        <h1>"Oracles"</h1>
        <p class="note">
            {format!(
                "An oracle is a rule for what to compare, and when. Each is held against the {} above “info” that \
                “{}” has. Other differences are those that are part of no finding, mostly noise or side effects. \
                Choose an oracle to judge the whole run by it.",
                many(findings.len(), "finding"),
                usual.summary.oracle,
            )}
        </p>
        <div class="card">
            <table class="oracles">
                <thead><tr>{headings.map(|heading| view! { <th scope="col">{heading}</th> })}</tr></thead>
                <tbody>{scores.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

fn catches(usual: &Digest, findings: &[&Finding], score: &Score) -> AnyView {
    let Some(catches) = &score.catches else {
        return view! { <span class="absent">"Choose it to see"</span> }.into_any();
    };
    let missed: Vec<_> = findings.iter().zip(catches).filter(|(_, is_caught)| !**is_caught).collect();
    let pip = |is_caught: &bool| view! { <i class:missed=!is_caught></i> };
    let link = |(finding, _): (&&Finding, _)| {
        view! { <li><a href=usual.href(Page::finding(&finding.id))>{finding.title.clone()}</a></li> }
    };
    view! {
        <b>{format!("{} of {}", findings.len() - missed.len(), findings.len())}</b>
        <span class="pips">{catches.iter().map(pip).collect_view()}</span>
        {(!missed.is_empty()).then(|| view! {
            <details>
                <summary>{format!("Misses {}", missed.len())}</summary> <ul>{missed.into_iter().map(link).collect_view()}</ul>
            </details>
        })}
    }
    .into_any()
}
