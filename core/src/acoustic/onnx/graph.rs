//! An ONNX file's nodes and constants. tract's own reader would copy every weight.

use std::collections::HashSet;
use std::string::String;
use std::vec::Vec;

use prost::Message;
use prost::bytes::Bytes;
use tract_onnx::pb::tensor_proto::DataLocation;
use tract_onnx::pb::{self, NodeProto, OperatorSetIdProto, ValueInfoProto};
use tract_onnx::tract_hir::internal::*;

use super::fused_operator::FUSED;

/// The fields of ONNX's `ModelProto` that are needed.
#[derive(Message)]
struct ModelFields {
    #[prost(message, optional, tag = "7")]
    graph: Option<GraphFields>,
    #[prost(message, repeated, tag = "8")]
    operator_sets: Vec<OperatorSetIdProto>,
}

/// Those of `GraphProto`, with the constants left encoded.
#[derive(Message)]
struct GraphFields {
    #[prost(message, repeated, tag = "1")]
    nodes: Vec<NodeProto>,
    #[prost(bytes = "bytes", repeated, tag = "5")]
    constants: Vec<Bytes>,
    #[prost(message, repeated, tag = "11")]
    inputs: Vec<ValueInfoProto>,
    #[prost(message, repeated, tag = "12")]
    outputs: Vec<ValueInfoProto>,
}

/// Those of `TensorProto`, with the data left in the file's bytes.
#[derive(Message)]
pub(super) struct Constant {
    #[prost(int64, repeated, tag = "1")]
    pub(super) shape: Vec<i64>,
    #[prost(int32, tag = "2")]
    pub(super) kind: i32,
    #[prost(string, tag = "8")]
    name: String,
    #[prost(bytes = "bytes", tag = "9")]
    pub(super) data: Bytes,
    #[prost(int32, tag = "14")]
    location: i32,
}

pub(super) struct Graph {
    pub(super) nodes: Vec<NodeProto>,
    pub(super) inputs: Vec<ValueInfoProto>,
    pub(super) outputs: Vec<ValueInfoProto>,
    /// Each with its encoded form, for tract.
    constants: HashMap<String, (Constant, Bytes)>,
    operator_sets: Vec<OperatorSetIdProto>,
}

impl Graph {
    pub(super) fn decode(file: Bytes) -> TractResult<Self> {
        let Ok(ModelFields { graph: Some(mut graph), operator_sets }) = ModelFields::decode(file)
        else {
            bail!("it is not an ONNX file, or is cut short");
        };
        let mut constants = HashMap::new();
        for encoded in graph.constants {
            let constant = Constant::decode(encoded.clone())?;
            if constant.location == DataLocation::External as i32 {
                bail!("its weights are in another file; export it as one file");
            }
            constants.insert(constant.name.clone(), (constant, encoded));
        }
        // Old exporters list the constants among the inputs.
        graph.inputs.retain(|input| !constants.contains_key(&input.name));
        let GraphFields { nodes, inputs, outputs, .. } = graph;
        Ok(Self { nodes, inputs, outputs, constants, operator_sets })
    }

    pub(super) fn constant(&self, name: &str) -> Option<&Constant> {
        self.constants.get(name).map(|(constant, _)| constant)
    }

    /// The node that makes each value.
    pub(super) fn producers(&self) -> HashMap<&str, &NodeProto> {
        let outputs = self.nodes.iter().map(|node| (node, &node.output));
        outputs.flat_map(|(node, names)| names.iter().map(move |name| (&**name, node))).collect()
    }

    /// Gives tract the nodes and constants that the outputs depend on.
    pub(super) fn into_model(self) -> TractResult<InferenceModel> {
        let needed = self.needed_values();
        let is_needed = |name: &String| needed.contains(name.as_str());
        let constants = self.constants.iter().filter(|(name, _)| is_needed(name));
        let nodes = self.nodes.iter().filter(|node| node.output.iter().any(is_needed));
        let reader = tract_onnx::onnx().with_ignore_output_types(true);
        let is_known = |name: &str| name == FUSED || reader.op_register.0.contains_key(name);
        if let Some(node) = nodes.clone().find(|node| !is_known(&node.op_type)) {
            bail!("tract has no operator {:?}; export it with standard ones", node.op_type);
        }
        let graph = pb::GraphProto {
            node: nodes.cloned().collect(),
            initializer: constants
                .map(|(_, (_, encoded))| pb::TensorProto::decode(encoded.clone()))
                .collect::<Result<_, _>>()?,
            input: self.inputs,
            output: self.outputs,
            ..Default::default()
        };
        let (graph, opset_import) = (Some(graph), self.operator_sets);
        let model = pb::ModelProto { graph, opset_import, ..Default::default() };
        reader.model_for_proto_model(&model)
    }

    fn needed_values(&self) -> HashSet<&str> {
        let producers = self.producers();
        let mut needed = HashSet::new();
        let mut pending: Vec<&str> = self.outputs.iter().map(|output| &*output.name).collect();
        while let Some(name) = pending.pop() {
            if !name.is_empty()
                && needed.insert(name)
                && let Some(node) = producers.get(name)
            {
                push_inputs(node, &mut pending);
            }
        }
        needed
    }
}

/// The body of an `If` or a `Loop` may read any value of the graph around it.
fn push_inputs<'a>(node: &'a NodeProto, names: &mut Vec<&'a str>) {
    names.extend(node.input.iter().map(String::as_str));
    for body in node.attribute.iter().filter_map(|attribute| attribute.g.as_ref()) {
        names.extend(body.output.iter().map(|output| &*output.name));
        body.node.iter().for_each(|inner| push_inputs(inner, names));
    }
}
