//! An [`Int`] travels as its primitive, and is range-checked on the way in.

use core::fmt::Display;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Int;

impl<T: Serialize, const N: u32> Serialize for Int<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>, const N: u32> Deserialize<'de> for Int<T, N>
where
    Self: TryFrom<T, Error: Display>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(T::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
