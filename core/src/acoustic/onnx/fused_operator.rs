//! A stage of the encoder as one tract operator, from and to `[1, channels, frames]`.

use std::{fmt, vec};

use tract_onnx::tract_hir::internal::*;

use super::kernels::LANES;
use super::stages::{Signal, Stage};
use super::workers::Workers;

pub(super) const FUSED: &str = "ElocuteFused";

#[derive(Clone)]
pub(super) struct FusedOperator {
    pub(super) stage: Arc<Stage>,
    pub(super) workers: Arc<Workers>,
}

impl fmt::Debug for FusedOperator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(FUSED)
    }
}

impl PartialEq for FusedOperator {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.stage, &other.stage)
    }
}

impl Eq for FusedOperator {}

impl Op for FusedOperator {
    fn name(&self) -> StaticName {
        FUSED.into()
    }

    op_as_typed_op!();
}

impl EvalOp for FusedOperator {
    op_out_of_plan!();

    fn eval(&self, _: &EvalContext, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let (sizes, input) = (self.stage.sizes(), inputs[0].try_as_plain_ram()?);
        let frames = match *input.shape() {
            [1, channels, frames @ (1..)] if channels == sizes.inputs => frames,
            ref shape => bail!("a layer of {} channels was given {shape:?}", sizes.inputs),
        };
        let blocks = self.stage.run(Signal { values: input.as_slice()?, frames }, &self.workers);

        let frames = frames.div_ceil(sizes.stride);
        let mut output = Tensor::zero::<f32>(&[1, sizes.outputs, frames])?;
        let mut view = output.try_as_plain_ram_mut()?;
        for (channel, row) in view.as_slice_mut::<f32>()?.chunks_exact_mut(frames).enumerate() {
            for (piece, block) in row.chunks_mut(LANES).zip(&blocks) {
                piece.copy_from_slice(&block[channel].0[..piece.len()]);
            }
        }
        Ok(tvec![output.into()])
    }
}

impl InferenceRulesOp for FusedOperator {
    fn rules<'r, 'p: 'r, 's: 'r>(
        &'s self,
        solver: &mut Solver<'r>,
        inputs: &'p [TensorProxy],
        outputs: &'p [TensorProxy],
    ) -> InferenceResult {
        let sizes = self.stage.sizes();
        for (tensor, channels) in [(&inputs[0], sizes.inputs), (&outputs[0], sizes.outputs)] {
            solver.equals(&tensor.datum_type, DatumType::F32)?;
            solver.equals(&tensor.rank, 3)?;
            solver.equals(&tensor.shape[0], 1.to_dim())?;
            solver.equals(&tensor.shape[1], channels.to_dim())?;
        }
        solver.given(&inputs[0].shape[2], move |solver, frames: TDim| {
            solver.equals(&outputs[0].shape[2], frames.divceil(sizes.stride))
        })
    }

    as_op!();
    to_typed!();
}

impl TypedOp for FusedOperator {
    fn output_facts(&self, inputs: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        let sizes = self.stage.sizes();
        let frames = inputs[0].shape[2].divceil(sizes.stride);
        Ok(tvec![f32::fact([1.to_dim(), sizes.outputs.to_dim(), frames])])
    }

    as_op!();
}
