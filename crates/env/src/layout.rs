//! Where each number of an observation lies, and what it means. An observation is several tables, end to end.

use std::marker::PhantomData;

use serde::{Serialize, Serializer};

/// The shape of one game's observations. `docs/observations.md` lists every number.
#[derive(Debug, Serialize)]
pub struct Layout {
    /// Goes up when a number moves or a code changes its meaning, but not when a spare code or row comes into use.
    pub version: u32,
    /// In the order in which they lie.
    pub tables: &'static [Table],
    /// The features of one option, in parts that lie end to end.
    pub option: &'static [&'static [Column]],
}

/// A part of an observation, stored row by row.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Table {
    pub name: &'static str,
    pub meaning: &'static str,
    /// The size of each dimension before the columns. Empty for a table of one row.
    pub rows: &'static [usize],
    pub columns: &'static [Column],
}

/// One number of each row.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Column {
    pub name: &'static str,
    pub meaning: &'static str,
    /// `None` for a quantity or a flag.
    pub codes: Option<Codes>,
}

/// The values of a column that names one of several things. 0 is none or unknown, and 1 is the first name.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Codes {
    /// Columns whose codes have one name can share an embedding.
    pub name: &'static str,
    /// Every code is below this, with room for names to come.
    pub size: i16,
    /// Lists the things, from code 1 on.
    #[serde(serialize_with = "list_names")]
    pub names: fn() -> Vec<String>,
}

fn list_names<S: Serializer>(names: &fn() -> Vec<String>, serializer: S) -> Result<S::Ok, S::Error> {
    names().serialize(serializer)
}

impl Layout {
    /// The features of one option, in order.
    pub fn option_columns(&self) -> impl Iterator<Item = &'static Column> {
        self.option.iter().copied().flatten()
    }

    /// How many numbers an observation has.
    pub fn size(&self) -> usize {
        self.tables.iter().map(|table| table.rows.iter().product::<usize>() * table.columns.len()).sum()
    }
}

pub(crate) fn listed(names: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}

/// A quantity or a flag, held within the range of a cell.
#[inline]
pub(crate) fn number(value: impl TryInto<i64>) -> i16 {
    value.try_into().unwrap_or(i64::MAX).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// The code of the thing with this index.
#[inline]
pub(crate) fn code(index: impl Into<Option<usize>>) -> i16 {
    index.into().map_or(0, |index| number(index + 1))
}

pub(crate) trait Row: Copy {
    const COLUMNS: &'static [Column];

    fn write(self, cells: &mut [i16]);

    fn append_to(self, cells: &mut Vec<i16>) {
        let start = cells.len();
        cells.resize(start + Self::COLUMNS.len(), 0);
        self.write(&mut cells[start..]);
    }
}

/// One table of an observation that is being written.
pub(crate) struct Rows<'a, R> {
    cells: &'a mut [i16],
    row: PhantomData<R>,
}

impl<'a, R: Row> Rows<'a, R> {
    /// Takes the table off the front of `cells`.
    pub fn take(cells: &mut &'a mut [i16], rows: &[usize]) -> Self {
        let (table, rest) = std::mem::take(cells).split_at_mut(rows.iter().product::<usize>() * R::COLUMNS.len());
        *cells = rest;
        Self { cells: table, row: PhantomData }
    }

    /// Returns false if the table has no such row.
    #[inline]
    pub fn set(&mut self, index: usize, row: R) -> bool {
        let width = R::COLUMNS.len();
        self.cells.get_mut(index * width..(index + 1) * width).map(|cells| row.write(cells)).is_some()
    }

    /// Writes from the first row on, and returns how many did not fit.
    pub fn fill(&mut self, rows: impl IntoIterator<Item = R>) -> usize {
        rows.into_iter().enumerate().filter(|&(index, row)| !self.set(index, row)).count()
    }
}

/// Declares a [`Row`]. Each column has its meaning, and its [`Codes`] if it has any.
macro_rules! row {
    ($name:ident { $($column:ident $(: $codes:ident)? = $meaning:literal,)+ }) => {
        #[derive(Clone, Copy, Default)]
        pub(super) struct $name { $(pub $column: i16,)+ }

        impl $crate::layout::Row for $name {
            const COLUMNS: &'static [$crate::layout::Column] = &[$($crate::layout::Column {
                name: stringify!($column),
                meaning: $meaning,
                codes: [$(Some($codes),)? None][0],
            },)+];

            #[inline]
            fn write(self, cells: &mut [i16]) {
                cells.copy_from_slice(&[$(self.$column $(.min($codes.size - 1))?,)+]);
            }
        }
    };
}

/// Declares `TABLES`, and the `Sheet` through which they are written.
macro_rules! tables {
    ($($name:ident: $row:ident $rows:tt = $meaning:literal,)+) => {
        const TABLES: &[$crate::layout::Table] = &[$($crate::layout::Table {
            name: stringify!($name),
            meaning: $meaning,
            rows: &$rows,
            columns: <$row as $crate::layout::Row>::COLUMNS,
        },)+];

        pub(super) struct Sheet<'a> { $(pub $name: $crate::layout::Rows<'a, $row>,)+ }

        impl<'a> Sheet<'a> {
            pub fn over(mut cells: &'a mut [i16]) -> Self {
                Self { $($name: $crate::layout::Rows::take(&mut cells, &$rows),)+ }
            }
        }
    };
}

pub(crate) use {row, tables};
