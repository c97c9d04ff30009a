// The main of an operator's host program. It describes the operator, and plans each call of the request.
#include "runtime/isolate.h"
#include "runtime/node.h"

extern "C" void owners_coverage_record(const char* file);

namespace owners::host {
namespace {

struct Call {
  std::string coverageFile;
  int64_t vectorCores, cubeCores;
  // Whether the repository gives the output shapes, whether they stand if infershape refuses the
  // call, and whether some output's type is left open.
  bool shapesGiven, shapesTrusted, typesOpen;
  // Whether the tiling gets the call as it is, without infershape.
  bool verbatim;
  Node node;
};

gert::Shape ReadShape(Request& request) {
  gert::Shape shape;
  for (const int64_t extent : request.Numbers()) shape.AppendDim(extent);
  return shape;
}

gert::Tensor* ReadTensor(Request& request) {
  auto* tensor = new gert::Tensor;
  tensor->SetDataType(static_cast<ge::DataType>(request.Number()));
  tensor->SetStorageFormat(ge::TypeUtils::SerialStringToFormat(request.Text()));
  tensor->SetOriginFormat(ge::TypeUtils::SerialStringToFormat(request.Text()));
  tensor->MutableStorageShape() = ReadShape(request);
  tensor->MutableOriginShape() = ReadShape(request);
  if (request.Number()) {
    tensor->SetData((new std::string(request.Text()))->data());
  } else {
    tensor->SetPlacement(gert::kOnDeviceHbm);
  }
  return tensor;
}

void ReadOperands(Request& request, Operands& operands, bool absentKeepsPlace) {
  for (int64_t ports = request.Number(); ports > 0; ports--) {
    const int64_t count = request.Number();
    for (int64_t i = 0; i < count; i++) operands.tensors.push_back(ReadTensor(request));
    if (count == 0 && absentKeepsPlace) operands.tensors.push_back(nullptr);
    operands.Add(std::max<int64_t>(count, absentKeepsPlace));
  }
}

void ReadCall(Request& request, Call& call) {
  call.coverageFile = request.Text();
  call.vectorCores = request.Number();
  call.cubeCores = request.Number();
  call.verbatim = request.Number();
  call.shapesGiven = request.Number();
  call.shapesTrusted = request.Number();
  call.typesOpen = request.Number();
  ReadOperands(request, call.node.inputs, false);
  ReadOperands(request, call.node.outputs, true);
  for (int64_t left = request.Number(); left > 0; left--)
    call.node.attributes.values.push_back(request.Value().Encode());
}

// WithBlankOutputs is the node as inference sees it: with every output, and none with a shape yet.
Node WithBlankOutputs(Node node) {
  for (gert::Tensor*& output : node.outputs.tensors) {
    output = output == nullptr ? new gert::Tensor : new gert::Tensor(*output);
    output->GetShape() = {};
  }
  return node;
}

// Adopt takes an inferred shape, unless it is unknown, was never set, or is stored in another layout.
bool Adopt(const gert::Shape& inferred, gert::Tensor& output) {
  for (size_t i = 0; i < inferred.GetDimNum(); i++) {
    if (inferred[i] < 0) return false;
  }
  if (inferred.IsScalar() && output.GetShapeSize() != 1) return false;
  if (output.GetOriginShape() != output.GetStorageShape()) return inferred == output.GetOriginShape();
  output.MutableOriginShape() = output.MutableStorageShape() = inferred;
  return true;
}

void SendOutputs(const Node& node, bool inferred) {
  std::vector<Json> described;
  for (const gert::Tensor* output : node.outputs.tensors) {
    if (output != nullptr)
      described.push_back(Object({{"Type", output->GetDataType()}, {"Shape", output->GetStorageShape()}}));
  }
  Send({{"Outputs", described}, {"Inferred", inferred}});
}

// Infer returns false if infershape refuses the call.
bool Infer(const Implementation& functions, Call& call) {
  std::vector<gert::Tensor*>& outputs = call.node.outputs.tensors;
  Node blank = WithBlankOutputs(call.node);
  gert::InferDataTypeContext types(&blank);
  const bool typed =
      call.typesOpen && functions.inferDataType != nullptr && functions.inferDataType(&types) == ge::GRAPH_SUCCESS;
  gert::InferShapeContext shapes(&blank);
  const bool shaped = functions.inferShape != nullptr && functions.inferShape(&shapes) == ge::GRAPH_SUCCESS;
  if (functions.inferShape != nullptr && !shaped && !call.shapesTrusted) return false;
  std::vector<bool> adopted;
  for (size_t i = 0; i < outputs.size(); i++) {
    if (outputs[i] == nullptr) continue;
    const gert::Tensor& inferred = *blank.outputs.tensors[i];
    outputs[i] = new gert::Tensor(*outputs[i]);
    if (typed) outputs[i]->SetDataType(inferred.GetDataType());
    adopted.push_back(shaped && Adopt(inferred.GetOriginShape(), *outputs[i]));
  }
  SendOutputs(call.node, std::count(adopted.begin(), adopted.end(), false) == 0);
  return true;
}

bool Tile(const Implementation& functions, Node& node) {
  if (functions.parse != nullptr) {
    Send({{"Stage", "parse"}});
    node.compileInfo = functions.createCompileInfo();
    gert::TilingParseContext context(&node);
    if (functions.parse(&context) != ge::GRAPH_SUCCESS) return false;
  }
  Send({{"Stage", "tiling"}});
  gert::TilingContext context(&node);
  if (functions.tiling(&context) != ge::GRAPH_SUCCESS) return false;
  const EncodedKey encoded = EncodingOf(node.key);
  Send({{"Tiled",
         Object({
             {"Key", node.key},
             {"KeyStack", encoded.stack.empty() ? node.keyStack : encoded.stack},
             {"KeyDeclaration", encoded.declaration},
             {"Blocks", node.blocks},
             {"BlocksStack", node.blocksStack},
             {"Data", Hex(node.tiling->GetData(), std::min(node.tiling->GetDataSize(), node.tiling->GetCapacity()))},
             {"Struct", SavedTilingStruct()},
             {"Workspace", node.workspaceCount > 0 ? node.workspaces[0] : 0},
             {"LocalMemory", node.localMemory},
             {"ClearsOutputs", node.clearsOutputs},
         })}});
  return true;
}

void Plan(const std::string& type, const std::string& encoded) {
  std::istringstream in(encoded);
  Request request(in);
  Call call;
  call.node.type = type;
  ReadCall(request, call);
  owners_coverage_record(call.coverageFile.c_str());
  Platform().Set("SoCInfo", "vector_core_cnt", std::to_string(call.vectorCores));
  for (const char* key : {"cube_core_cnt", "ai_core_cnt"})
    Platform().Set("SoCInfo", key, std::to_string(call.cubeCores));
  const Implementation& functions = ImplementationOf(type);
  for (const Attribute& value : functions.privateAttributes) call.node.attributes.values.push_back(value.Encode());
  Send({{"Stage", "infershape"}});
  Node given = call.node;
  given.tiling = Node().tiling;
  if (call.verbatim || Infer(functions, call)) {
    if (Tile(functions, call.node)) return;
    // Some infershape is wrong for calls that only the public API makes. A tiling that takes the
    // repository's shapes and refuses the inferred ones has checked them.
    if (!call.verbatim && call.shapesGiven && Tile(functions, given)) return SendOutputs(given, false);
  }
  Send({{"Refused", true}});
}

// Start runs before the operator's own initialisers, which may crash or ask about the chip.
__attribute__((constructor(200))) void Start() {
  static std::ios_base::Init streams;
  ReportFaults();
  Request request(std::cin);
  for (int64_t left = request.Number(); left > 0; left--) {
    const std::string section = request.Text(), key = request.Text();
    Platform().Set(section, key, request.Text());
  }
}

}  // namespace
}  // namespace owners::host

int main() {
  using namespace owners::host;
  Request request(std::cin);
  const std::string type = request.Text();
  // A definition may register functions, so it is made for every run.
  const Json definitions = DescribeDefinitions();
  if (type.empty())
    Send({{"Definitions", definitions}, {"Keys", DescribeKeys()}, {"Structs", DescribeTilingStructs()}, {"End", true}});
  // The whole request is read first, so that no child can move the position in it.
  std::vector<std::string> calls(request.Number());
  for (std::string& call : calls) call = request.Text();
  for (const std::string& call : calls) Isolate([&] { Plan(type, call); });
  _exit(EXIT_SUCCESS);
}
