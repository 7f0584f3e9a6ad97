//! Jobs on a thread of their own.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use forerun::Batch;
use forerun::job::{Background, Job, ready};
use forerun::limits::MAX_HORIZON;
use forerun::prelude::*;

use super::{Cart, roll, ticks};

#[test]
fn a_spawned_job_gives_the_same_answer_whether_it_is_polled_or_awaited() {
    fn fits_an_ecs<T: Send + Sync + 'static>(job: Background<T>) -> Background<T> {
        job
    }
    let job = || {
        Batch::new(&Cart::default())
            .evaluate_as_job(vec![0.1, 0.7, 2.0], |fork, &push| roll(fork, push))
    };
    let mut polled = fits_an_ecs(job().spawn());
    while !polled.work(ticks(1)).is_done() {
        thread::yield_now();
    }
    assert_eq!(polled.answer(), Some(job().finish()));
    let boxed: Box<dyn Job<Output = Vec<f32>>> = Box::new(job().spawn());
    assert_eq!(boxed.finish(), job().finish());
}

#[test]
fn a_spawned_job_shows_its_answer_so_far() {
    let slowly = |_: &Cart| {
        thread::sleep(std::time::Duration::from_millis(1));
        1.0
    };
    let mut job = Cart::default()
        .fork()
        .policy(slowly)
        .run_as_job(MAX_HORIZON)
        .spawn();
    while job.work(ticks(1)).done() == 0 {
        thread::yield_now();
    }
    assert!(job.answer().unwrap().unwrap().end().place > 0.0);
    assert!(!job.progress().is_done());
}

#[test]
fn dropping_a_spawned_job_stops_it_within_a_tick() {
    let (cart, gate) = (Cart::default(), Arc::new(Mutex::new(())));
    let (closed, (sender, receiver)) = (gate.lock().unwrap(), mpsc::channel());
    let wait = {
        let gate = Arc::clone(&gate);
        move |_: &Cart| {
            sender.send(()).unwrap();
            drop(gate.lock());
            1.0
        }
    };
    let job = cart.fork().policy(wait).run_as_job(MAX_HORIZON).spawn();
    receiver.recv().unwrap();
    drop(job);
    drop(closed);
    // The channel closes when the thread drops the job.
    assert_eq!(receiver.iter().count(), 0);
    assert_eq!(cart.all_ticks.load(Relaxed), 1);
}

#[test]
fn a_panic_on_the_thread_reaches_the_caller() {
    let trial = |_, &is_fatal: &bool| ready(is_fatal && resume_unwind(Box::new("broken")));
    let mut job = Batch::new(&Cart::default())
        .evaluate_as_job(vec![false, true], trial)
        .spawn();
    let poll = AssertUnwindSafe(|| while !job.work(ticks(1)).is_done() {});
    assert_eq!(
        catch_unwind(poll).unwrap_err().downcast_ref(),
        Some(&"broken")
    );
    assert!(catch_unwind(AssertUnwindSafe(|| job.finish())).is_err());
}
