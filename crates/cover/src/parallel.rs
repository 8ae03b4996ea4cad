//! Wrappers that pass jobs to rayon as trait objects. Calling rayon from generic code would compile
//! its machinery again for every closure, which slows the build.

use rayon::prelude::*;

pub fn join<A: Send, B: Send>(one: impl Fn() -> A + Sync, other: impl Fn() -> B + Sync) -> (A, B) {
    let (mut a, mut b) = (None, None);
    join_jobs(&mut || a = Some(one()), &mut || b = Some(other()));
    a.zip(b).expect("both jobs have run")
}

fn join_jobs(one: &mut (dyn FnMut() + Send), other: &mut (dyn FnMut() + Send)) {
    rayon::join(one, other);
}

/// Runs `job` a number of `times`, in parallel as far as there are threads.
pub fn repeat(times: usize, job: &(dyn Fn() + Sync)) {
    (0..times).into_par_iter().for_each(|_| job());
}

/// Maps each value, and hands no fewer than `least` of them to a thread.
pub fn map<T: Send, U: Send>(
    values: &mut [T],
    least: usize,
    job: impl Fn(usize, &mut T) -> U + Sync,
) -> Vec<U> {
    let slots = Vec::from_iter(values.iter_mut().map(|value| std::sync::Mutex::new((value, None))));
    each(slots.len(), least, &|at| {
        let (value, result) = &mut *crate::locked(&slots[at]);
        *result = Some(job(at, value));
    });
    slots.iter().filter_map(|slot| crate::locked(slot).1.take()).collect()
}

fn each(jobs: usize, least: usize, job: &(dyn Fn(usize) + Sync)) {
    match 2 * least > jobs {
        true => (0..jobs).for_each(job),
        false => (0..jobs).into_par_iter().with_min_len(least).for_each(job),
    }
}
