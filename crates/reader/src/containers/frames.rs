//! What the shapes of pandas' `to_json` mean.

use crate::json::Node;
use crate::labels;
use crate::span::Span;
use crate::variant_forms::record;

impl Node {
    /// A list, or an object that pandas has keyed by row.
    pub fn is_list(&self) -> bool {
        let keys = || self.children.iter().filter_map(|child| child.key.as_deref());
        let is_column = self.key.as_deref().is_some_and(labels::is_puzzle_name)
            && !keys().any(|key| labels::is_puzzle_name(key) || labels::is_solution_name(key))
            && !record::states_rules(self)
            && self
                .scalars()
                .is_some_and(|all| all.iter().all(|it| it.is("null") || it.len() > 15));
        is_column || keys().all(|key| key.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// The rows of a frame that is keyed by column and then by row, as pandas' default is.
    pub fn rows_of_columns(&self) -> Option<Vec<Self>> {
        let index = &self.children.first().filter(|_| self.is_object)?.children;
        let is_number = |it: &Self| it.key.as_deref().is_some_and(|key| key.parse::<u64>().is_ok());
        let is_column = |column: &Self| {
            !is_number(column)
                && column.children.iter().map(|it| &it.key).eq(index.iter().map(|it| &it.key))
        };
        let is_frame =
            !index.is_empty() && index.iter().all(is_number) && self.children.iter().all(is_column);
        let row = |at: usize| {
            let member =
                |column: &Self| Self { key: column.key.clone(), ..column.children[at].clone() };
            let children = self.children.iter().map(member).collect();
            Self { is_object: true, children, ..Self::parent(index[at].place) }
        };
        is_frame.then(|| (0..index.len()).map(row).collect())
    }

    /// Keys the rows of pandas' `orient="split"` by their column names, as records are.
    pub fn name_columns(&mut self) {
        let names = self.child("columns").and_then(Self::scalars).unwrap_or_default();
        let names: Vec<_> = names.into_iter().map(Span::text).collect();
        let data = self.children.iter_mut().find(|child| child.key.as_deref() == Some("data"));
        for row in data.into_iter().flat_map(|data| &mut data.children) {
            for (value, name) in row.children.iter_mut().zip(&names) {
                value.key.get_or_insert_with(|| name.clone());
            }
        }
    }
}
