//! The packages that apt would have brought along. Versions are not looked at.

use std::collections::BTreeSet;

/// Continues "these …" in a remark.
pub(crate) const LACKING: &str = "dependencies are neither installed nor given";
pub(super) const OF_A_PACKAGE: &str = "--showformat=${Package},${Provides}\t${Pre-Depends},${Depends}";
pub(super) const OF_THE_INSTALLED: &str = "--showformat=${db:Status-Status}\t${Package},${Provides}\n";

pub(super) struct Relations {
    provides: String,
    depends: String,
}

impl Relations {
    pub fn parse(fields: &str) -> Self {
        let (provides, depends) = fields.split_once('\t').unwrap_or_default();
        Self { provides: provides.to_owned(), depends: depends.to_owned() }
    }
}

/// The first choice of each dependency that none of `given` and `installed` meets.
pub(super) fn lacking(given: &[&Relations], installed: &str) -> Vec<String> {
    let provided = installed.lines().filter_map(|line| line.strip_prefix("installed\t"));
    let provided = provided.chain(given.iter().map(|package| package.provides.as_str()));
    let present = BTreeSet::from_iter(provided.flat_map(|list| list.split(',')).filter_map(name));
    let needs = given.iter().flat_map(|package| package.depends.split(','));
    let unmet = needs.filter(|need| !need.split('|').filter_map(name).any(|choice| present.contains(choice)));
    BTreeSet::from_iter(unmet.filter_map(name)).into_iter().map(str::to_owned).collect()
}

/// The places of the packages, each after those that it depends on, as far as no circle forbids it.
pub(super) fn order(packages: &[&Relations]) -> Vec<usize> {
    fn visit(place: usize, packages: &[&Relations], seen: &mut BTreeSet<usize>, order: &mut Vec<usize>) {
        if !seen.insert(place) {
            return;
        }
        let needs = BTreeSet::from_iter(packages[place].depends.split([',', '|']).filter_map(name));
        for (other, package) in packages.iter().enumerate() {
            if package.provides.split(',').filter_map(name).any(|provided| needs.contains(provided)) {
                visit(other, packages, seen, order);
            }
        }
        order.push(place);
    }

    let (mut seen, mut order) = Default::default();
    (0..packages.len()).for_each(|place| visit(place, packages, &mut seen, &mut order));
    order
}

fn name(relation: &str) -> Option<&str> {
    relation.split([' ', '(', ':', '|']).find(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_package_comes_after_what_it_needs_and_a_circle_ends() {
        let given = ["editor,\t,view | other", "data,\t,libview", "libview,view\tdata (= 1),"].map(Relations::parse);
        assert_eq!(order(&given.each_ref()), [1, 2, 0]);
    }

    #[test]
    fn a_dependency_is_met_by_another_choice_a_provider_or_a_given_package() {
        let editor = "editor,\t,libc6 (>= 2.34), libview (= 1), jre | runtime, python3:any, libold, libnew | libother";
        let given = [editor, "libview,\tlibc6,"].map(Relations::parse);
        let installed =
            "installed\tlibc6,\ninstalled\tjdk,runtime (= 17), sdk\ninstalled\tpython3,\nconfig-files\tlibold,";
        assert_eq!(lacking(&given.each_ref(), installed), ["libnew", "libold"]);
    }
}
