//! From speech to evidence: how likely each sound is, frame by frame.

#[cfg(all(test, feature = "std"))]
pub(crate) mod fixtures;
#[cfg(feature = "std")]
mod front_end;
#[cfg(feature = "std")]
mod log_mel;
#[cfg(feature = "std")]
mod model;
#[cfg(feature = "onnx")]
mod onnx;

#[cfg(feature = "std")]
pub use front_end::{FrontEnd, ModelInput};
#[cfg(feature = "std")]
pub use model::{AcousticModel, ModelOutput};
#[cfg(feature = "onnx")]
pub use onnx::OnnxModel;
