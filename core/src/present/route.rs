//! The address of each view, as the part of a link after `#`.

use std::fmt;

use super::bands::{Detail, Unit};
use super::listing::{Filter, Order, Query};
use super::map::Scope;
use crate::Oracle;
use crate::state::Key;
use crate::trace::At;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Overview,
    Finding(String),
    /// With no scope, the one that suits the size of the graph.
    Graph {
        scope: Option<Scope>,
        event: Option<Key>,
    },
    Tests(Query),
    /// `finding` is the one whose widget to scroll to.
    Step {
        at: At,
        finding: Option<String>,
    },
}

impl Page {
    pub const GRAPH: Self = Self::Graph { scope: None, event: None };

    pub fn step(at: At) -> Self {
        Self::Step { at, finding: None }
    }

    /// The page without what can change while it stays on the screen.
    pub fn frame(&self) -> Self {
        match self {
            Self::Graph { .. } => Self::GRAPH,
            Self::Tests(_) => Self::Tests(Query::default()),
            other => other.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub page: Page,
    pub oracle: Option<Oracle>,
}

impl Route {
    /// What makes no sense is ignored.
    pub fn parse(hash: &str) -> Self {
        let (path, options) = hash.split_once('?').unwrap_or((hash, ""));
        let option = |name: &str| options.split('&').find_map(|option| option.strip_prefix(name)?.strip_prefix('='));
        let event = option("event").and_then(parse_key);
        let page = match path.trim_start_matches(['#', '/']).split('/').collect::<Vec<_>>()[..] {
            ["finding", id] => Page::Finding(id.to_owned()),
            ["graph"] => Page::Graph { scope: None, event },
            ["graph", "windows"] => Page::Graph { scope: Some(Scope::Windows), event },
            ["graph", "events"] => Page::Graph { scope: Some(Scope::Events), event },
            ["graph", window] => Page::Graph { scope: parse_key(window).map(Scope::Window), event },
            ["tests"] => Page::Tests(Query {
                unit: if option("rows") == Some("launches") { Unit::Launch } else { Unit::Test },
                filter: option("show").and_then(Filter::from_code).unwrap_or_default(),
                order: option("sort").and_then(Order::from_code).unwrap_or_default(),
                detail: if option("detail") == Some("full") { Detail::Full } else { Detail::Telling },
                event,
                page: option("page").and_then(parse_ordinal).unwrap_or_default(),
            }),
            ["step", tour, step] => match (parse_ordinal(tour), step.parse()) {
                (Some(tour), Ok(step)) => {
                    Page::Step { at: At { tour, step }, finding: option("finding").map(str::to_owned) }
                }
                _ => Page::Overview,
            },
            _ => Page::Overview,
        };
        Self { page, oracle: option("oracle").and_then(|name| name.parse().ok()) }
    }
}

fn parse_key(text: &str) -> Option<Key> {
    u64::from_str_radix(text, 16).ok().map(Key)
}

/// People count from one.
fn parse_ordinal(text: &str) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1)
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = Vec::new();
        let path = match &self.page {
            Page::Overview => String::new(),
            Page::Finding(id) => format!("finding/{id}"),
            Page::Graph { scope, event } => {
                options.extend(event.map(|event| format!("event={event:?}")));
                match scope {
                    None => "graph".to_owned(),
                    Some(Scope::Windows) => "graph/windows".to_owned(),
                    Some(Scope::Events) => "graph/events".to_owned(),
                    Some(Scope::Window(window)) => format!("graph/{window:?}"),
                }
            }
            Page::Tests(query) => {
                options.extend((query.unit == Unit::Launch).then(|| "rows=launches".to_owned()));
                options.extend((query.filter != Filter::default()).then(|| format!("show={}", query.filter.code())));
                options.extend((query.order != Order::default()).then(|| format!("sort={}", query.order.code())));
                options.extend((query.detail == Detail::Full).then(|| "detail=full".to_owned()));
                options.extend(query.event.map(|event| format!("event={event:?}")));
                options.extend((query.page > 0).then(|| format!("page={}", query.page + 1)));
                "tests".to_owned()
            }
            Page::Step { at, finding } => {
                options.extend(finding.as_ref().map(|id| format!("finding={id}")));
                format!("step/{}/{}", at.tour + 1, at.step)
            }
        };
        options.extend(self.oracle.map(|oracle| format!("oracle={oracle}")));
        write!(formatter, "#/{path}{}{}", if options.is_empty() { "" } else { "?" }, options.join("&"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_reads_back() {
        for hash in [
            "#/",
            "#/?oracle=O_last",
            "#/finding/3fa9c27be014",
            "#/graph/windows",
            "#/graph/00000000000000ff?event=0000000000000001&oracle=SP-LW",
            "#/tests?rows=launches&show=transient&sort=length&detail=full&event=0000000000000001&page=3",
            "#/step/2/0?finding=3fa9c27be014",
        ] {
            assert_eq!(Route::parse(hash).to_string(), hash);
        }
    }

    #[test]
    fn nonsense_leads_to_the_overview() {
        for hash in ["", "#what", "#/step/0/1", "#/step/x/y?oracle=none"] {
            assert_eq!(Route::parse(hash), Route::default());
        }
    }
}
