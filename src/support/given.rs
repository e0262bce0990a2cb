//! The value in `#[tag(v)]`, `#[must_be(v)]` or `#[default(v)]`, which has the field's own type or
//! is something that `as` can cast.
//!
//! A constant can't call a trait's methods to tell the two apart. It can hold a closure that is
//! never called, and method lookup in that closure chooses the [`Outcome`].

use core::marker::PhantomData;
use core::ops::Deref;

use crate::Layout;

/// A value of type `V` for a field of type `F`.
pub struct Probe<F, V>(PhantomData<V>, Castable<F>);

/// Where method lookup goes on if the two types of a [`Probe`] differ.
pub struct Castable<F>(PhantomData<F>);

/// The outcome of a [`Probe`] whose two types are the same.
pub struct Typed<F>(PhantomData<F>);

impl<F, V> Probe<F, V> {
    pub fn new(_: &V) -> Self {
        Self(PhantomData, Castable(PhantomData))
    }
}

impl<F> Probe<F, F> {
    pub fn outcome(&self) -> Typed<F> {
        Typed::NEW
    }
}

impl<F> Typed<F> {
    pub const fn sort(self, value: F) -> Result<F, u8> {
        Ok(value)
    }
}

impl<F, V> Deref for Probe<F, V> {
    type Target = Castable<F>;

    fn deref(&self) -> &Castable<F> {
        &self.1
    }
}

impl<F> Castable<F> {
    pub fn outcome(&self) -> Self {
        Self::NEW
    }

    pub const fn sort<V>(self, value: V) -> Result<F, V> {
        Err(value)
    }
}

/// What a probe found. Its `sort` gives a value of the field's type as `Ok`, and any other as `Err`.
pub trait Outcome {
    const NEW: Self;
}

impl<F> Outcome for Typed<F> {
    const NEW: Self = Self(PhantomData);
}

impl<F> Outcome for Castable<F> {
    const NEW: Self = Self(PhantomData);
}

pub const fn outcome_of<O: Outcome>(_: &impl Fn() -> O) -> O {
    O::NEW
}

/// The number that the `raw` bits of a type stand for.
pub const fn number(raw: u64, layout: &Layout) -> i128 {
    if layout.is_signed() {
        let spare = i128::BITS - layout.bits;
        (raw as i128) << spare >> spare
    } else {
        raw as i128
    }
}
