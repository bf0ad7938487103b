//! The threads, kernels and buffers that a model runs on.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::vec::Vec;

use rayon_core::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::blocks::{Block, Blocks};
use super::kernels::{Kernels, LANES};

/// A 5 s clip has eight blocks to share out.
const MOST_THREADS: usize = 8;

pub(super) struct Workers {
    pub(super) kernels: Kernels,
    pub(super) blocks: Blocks,
    /// The threads that work beside the caller's.
    helpers: Option<ThreadPool>,
}

impl Workers {
    pub(super) fn new(kernels: Kernels, threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let count = threads.clamp(1, MOST_THREADS) - 1;
        let pool = ThreadPoolBuilder::new().num_threads(count).thread_name(|_| "elocute".into());
        let helpers = (count > 0).then(|| pool.build()).transpose()?;
        Ok(Self { kernels, blocks: Blocks::default(), helpers })
    }

    /// Runs `job` on the first frame of each block. Each thread takes the next block when it is
    /// free, so a phone's slow core does not hold up its fast one.
    pub(super) fn for_blocks<'a>(
        &self,
        frames: usize,
        job: impl Fn(usize) -> Block<'a> + Sync,
    ) -> Vec<Block<'a>> {
        let results: Vec<_> = (0..frames.div_ceil(LANES)).map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(result) = results.get(index) else { break };
                result.get_or_init(|| job(index * LANES));
            }
        };
        match &self.helpers {
            None => work(),
            Some(pool) => pool.in_place_scope(|scope| {
                for _ in 1..results.len().min(pool.current_num_threads() + 1) {
                    scope.spawn(|_| work());
                }
                work();
            }),
        }
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}
