//! The address of each view, as the part of a link after `#`.

use std::fmt;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::framing::Viewing;
use super::listing::{Filter, Order, Query};
use super::map::Scope;
use super::patch::{Outcome, PatchQuery};
use super::selection::{Progress, Selection};
use crate::Oracle;
use crate::state::{EventKey, Key, WidgetKey};
use crate::summary::bands::{Detail, Unit};
use crate::trace::At;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Overview(Selection),
    /// With the list that its Previous and Next go through.
    Finding(String, Viewing, Selection),
    Patch(PatchQuery),
    /// With no scope, the one that suits the size of the graph.
    Graph {
        scope: Option<Scope>,
        event: Option<EventKey>,
        search: String,
    },
    /// The events that lead to a finding.
    Path(String),
    Tests(Query),
    /// Those of one finding, or all.
    Errors(Query, Option<String>),
    Oracles,
    /// `finding` is the one whose widget to scroll to. Its band is that of a list of tests with this unit and detail.
    Step {
        at: At,
        finding: Option<String>,
        unit: Unit,
        detail: Detail,
    },
}

impl Default for Page {
    fn default() -> Self {
        Self::Overview(Selection::default())
    }
}

impl Page {
    pub const GRAPH: Self = Self::Graph { scope: None, event: None, search: String::new() };

    pub fn graph(scope: Scope, event: Option<EventKey>) -> Self {
        Self::Graph { scope: Some(scope), event, search: String::new() }
    }

    pub fn finding(id: &str) -> Self {
        Self::Finding(id.to_owned(), Viewing::default(), Selection::default())
    }

    pub fn step(at: At) -> Self {
        Self::step_of(at, None)
    }

    pub fn step_of(at: At, finding: Option<String>) -> Self {
        Self::Step { at, finding, unit: Unit::default(), detail: Detail::default() }
    }

    /// The page without what can change while it stays on the screen.
    pub fn frame(&self) -> Self {
        match self {
            Self::Overview(_) => Self::default(),
            Self::Finding(id, _, selection) => Self::Finding(id.clone(), Viewing::default(), selection.clone()),
            Self::Patch(_) => Self::Patch(PatchQuery::default()),
            Self::Graph { .. } => Self::GRAPH,
            Self::Errors(_, finding) => Self::Errors(Query::default(), finding.clone()),
            Self::Tests(_) => Self::Tests(Query::default()),
            other => other.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub page: Page,
    pub oracle: Option<Oracle>,
    /// Names a run that was opened from another file.
    pub run: Option<Key>,
}

impl Route {
    /// What makes no sense is ignored.
    pub fn parse(hash: &str) -> Self {
        let (path, options) = hash.split_once('?').unwrap_or((hash, ""));
        let option = |name: &str| options.split('&').find_map(|option| option.strip_prefix(name)?.strip_prefix('='));
        let event = option("event").and_then(parse_key).map(EventKey);
        let query = Query {
            unit: if option("rows") == Some("launches") { Unit::Launch } else { Unit::Test },
            filter: option("show").and_then(Filter::from_code).unwrap_or_default(),
            order: option("sort").and_then(Order::from_code).unwrap_or_default(),
            detail: if option("detail") == Some("full") { Detail::Full } else { Detail::Telling },
            event,
            page: option("page").and_then(parse_ordinal).unwrap_or_default(),
        };
        let search = percent_decode_str(option("q").unwrap_or_default()).decode_utf8_lossy().into_owned();
        let selection = Selection {
            search: search.clone(),
            severity: option("severity").and_then(|name| name.parse().ok()),
            progress: option("show").and_then(Progress::from_code).unwrap_or_default(),
        };
        let graph = |scope| Page::Graph { scope, event, search: search.clone() };
        let page = match path.trim_start_matches(['#', '/']).split('/').collect::<Vec<_>>()[..] {
            ["finding", id] => {
                Page::Finding(id.to_owned(), option("view").and_then(Viewing::from_code).unwrap_or_default(), selection)
            }
            ["patch"] => Page::Patch(PatchQuery {
                search,
                outcome: option("show").and_then(Outcome::from_code).unwrap_or_default(),
                page: query.page,
            }),
            ["graph"] => graph(None),
            ["graph", "windows"] => graph(Some(Scope::Windows)),
            ["graph", "events"] => graph(Some(Scope::Events)),
            ["graph", "path", id] => Page::Path(id.to_owned()),
            ["graph", window] => graph(parse_key(window).map(WidgetKey).map(Scope::Window)),
            ["tests"] => Page::Tests(query),
            ["errors"] => Page::Errors(query, None),
            ["errors", id] => Page::Errors(query, Some(id.to_owned())),
            ["oracles"] => Page::Oracles,
            [""] => Page::Overview(selection),
            ["step", tour, step] => match (parse_ordinal(tour), step.parse()) {
                (Some(tour), Ok(step)) => Page::Step {
                    at: At { tour, step },
                    finding: option("finding").map(str::to_owned),
                    unit: query.unit,
                    detail: query.detail,
                },
                _ => Page::default(),
            },
            _ => Page::default(),
        };
        Self {
            page,
            oracle: option("oracle").and_then(|name| name.parse().ok()),
            run: option("run").and_then(parse_key),
        }
    }
}

fn parse_key(text: &str) -> Option<Key> {
    u64::from_str_radix(text, 16).ok().map(Key)
}

/// People count from one.
fn parse_ordinal(text: &str) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1)
}

fn search_option(search: &str) -> Option<String> {
    (!search.is_empty()).then(|| format!("q={}", utf8_percent_encode(search, NON_ALPHANUMERIC)))
}

fn page_option(page: usize) -> Option<String> {
    (page > 0).then(|| format!("page={}", page + 1))
}

fn selection_options(Selection { search, severity, progress }: &Selection) -> impl Iterator<Item = String> {
    let progress = (*progress != Progress::default()).then(|| format!("show={}", progress.code()));
    [search_option(search), severity.map(|severity| format!("severity={severity}")), progress].into_iter().flatten()
}

fn band_options(unit: Unit, detail: Detail) -> impl Iterator<Item = String> {
    let options = [(unit == Unit::Launch, "rows=launches"), (detail == Detail::Full, "detail=full")];
    options.into_iter().filter(|(applies, _)| *applies).map(|(_, option)| option.to_owned())
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = Vec::new();
        let path = match &self.page {
            Page::Overview(selection) => {
                options.extend(selection_options(selection));
                String::new()
            }
            Page::Path(id) => format!("graph/path/{id}"),
            Page::Oracles => "oracles".to_owned(),
            Page::Patch(PatchQuery { search, outcome, page }) => {
                options.extend(search_option(search));
                options.extend((*outcome != Outcome::default()).then(|| format!("show={}", outcome.code())));
                options.extend(page_option(*page));
                "patch".to_owned()
            }
            Page::Finding(id, viewing, selection) => {
                options.extend(selection_options(selection));
                options.extend((*viewing != Viewing::default()).then(|| format!("view={}", viewing.code())));
                format!("finding/{id}")
            }
            Page::Graph { scope, event, search } => {
                options.extend(search_option(search));
                options.extend(event.map(|event| format!("event={event:?}")));
                match scope {
                    None => "graph".to_owned(),
                    Some(Scope::Windows) => "graph/windows".to_owned(),
                    Some(Scope::Events) => "graph/events".to_owned(),
                    Some(Scope::Window(window)) => format!("graph/{window:?}"),
                }
            }
            Page::Tests(query) | Page::Errors(query, _) => {
                options.extend(band_options(query.unit, query.detail));
                options.extend((query.filter != Filter::default()).then(|| format!("show={}", query.filter.code())));
                options.extend((query.order != Order::default()).then(|| format!("sort={}", query.order.code())));
                options.extend(query.event.map(|event| format!("event={event:?}")));
                options.extend(page_option(query.page));
                match &self.page {
                    Page::Errors(_, Some(id)) => format!("errors/{id}"),
                    Page::Errors(_, None) => "errors".to_owned(),
                    _ => "tests".to_owned(),
                }
            }
            Page::Step { at, finding, unit, detail } => {
                options.extend(band_options(*unit, *detail));
                options.extend(finding.as_ref().map(|id| format!("finding={id}")));
                format!("step/{}/{}", at.tour + 1, at.step)
            }
        };
        options.extend(self.oracle.map(|oracle| format!("oracle={oracle}")));
        options.extend(self.run.map(|run| format!("run={run:?}")));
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
            "#/finding/3fa9c27be014?view=slider",
            "#/?q=a%26b%20%C3%A9&severity=crash&show=open",
            "#/finding/3fa9c27be014?q=a&show=open&view=slider&run=00000000000000ff",
            "#/patch?q=csv&show=idle&page=2",
            "#/step/2/1?rows=launches&detail=full",
            "#/graph/windows?q=save",
            "#/graph/path/3fa9c27be014",
            "#/errors/3fa9c27be014?show=transient",
            "#/oracles?oracle=L1",
            "#/graph/00000000000000ff?event=0000000000000001&oracle=SP-LW",
            "#/tests?rows=launches&detail=full&show=transient&sort=length&event=0000000000000001&page=3",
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
