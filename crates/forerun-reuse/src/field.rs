//! A private field, known by where a real reference to it points.

use std::any::type_name;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;

use serde::Serialize;

use crate::seek::{Finder, Step, seek};

pub struct Field<Whole, Part> {
    offset: usize,
    types: PhantomData<*mut (Whole, Part)>,
}

/// Where a field is, if its type has this name.
struct Address(&'static str, Option<usize>);

impl Finder for Address {
    fn find<T: ?Sized>(&mut self, part: &T) {
        self.1 = (type_name::<T>() == self.0).then(|| ptr::from_ref(part).addr());
    }
}

impl<Whole, Part> Field<Whole, Part> {
    /// `None` unless `part` lies within `whole`.
    ///
    /// # Safety
    /// If it does, every `Whole` must have a `Part` there, which may be replaced by any other.
    pub unsafe fn new(whole: &Whole, part: &Part) -> Option<Self> {
        Self::at(whole, ptr::from_ref(part).addr())
    }

    /// The field that these names lead to. `None` unless its type has the full name of `Part`, and it
    /// lies within `whole`.
    ///
    /// # Safety
    /// As for [`new`](Self::new).
    pub unsafe fn named<const N: usize>(whole: &Whole, names: [&'static str; N]) -> Option<Self>
    where
        Whole: Serialize,
    {
        let mut address = Address(type_name::<Part>(), None);
        seek(whole, &names.map(Step::Field), &mut address);
        Self::at(whole, address.1?)
    }

    fn at(whole: &Whole, address: usize) -> Option<Self> {
        let offset = address.checked_sub(ptr::from_ref(whole).addr())?;
        (offset + size_of::<Part>() <= size_of::<Whole>()).then_some(Self {
            offset,
            types: PhantomData,
        })
    }

    pub fn of<'a>(&self, whole: &'a Whole) -> &'a Part {
        // SAFETY: `new` was promised a `Part` there, and the pointer comes from all of `whole`.
        unsafe { &*ptr::from_ref(whole).byte_add(self.offset).cast() }
    }

    pub fn of_mut<'a>(&self, whole: &'a mut Whole) -> &'a mut Part {
        // SAFETY: As above, and it may be replaced.
        unsafe { &mut *ptr::from_mut(whole).byte_add(self.offset).cast() }
    }

    /// A clone of `whole` that has `part`. Its own is not cloned.
    pub fn clone_around(&self, whole: &Whole, part: Part) -> Whole
    where
        Whole: Clone,
        Part: Default,
    {
        let mut alias = MaybeUninit::<Whole>::uninit();
        // SAFETY: The alias has the bytes of `whole`, which stays borrowed, and a valid `Part`. It is
        // only read, and never moved or dropped, so it frees nothing that `whole` owns.
        let mut clone = unsafe {
            ptr::copy_nonoverlapping(whole, alias.as_mut_ptr(), 1);
            let stand_in = alias.as_mut_ptr().byte_add(self.offset).cast::<Part>();
            stand_in.write(Part::default());
            let clone = alias.assume_init_ref().clone();
            stand_in.drop_in_place();
            clone
        };
        *self.of_mut(&mut clone) = part;
        clone
    }
}
