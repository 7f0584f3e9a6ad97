//! A private field, known by where a real reference to it points.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;

pub struct Field<Whole, Part> {
    offset: usize,
    types: PhantomData<*mut (Whole, Part)>,
}

impl<Whole, Part> Field<Whole, Part> {
    /// `None` unless `part` lies within `whole`.
    ///
    /// # Safety
    /// If it does, every `Whole` must have a `Part` there, which may be replaced by any other.
    pub unsafe fn new(whole: &Whole, part: &Part) -> Option<Self> {
        let offset = ptr::from_ref(part)
            .addr()
            .checked_sub(ptr::from_ref(whole).addr())?;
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
