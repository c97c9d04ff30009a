// The main of a tiling test's program. It runs each test in a process of its own, and sends its calls.
#include "owners_recorder.h"
#include "../runtime/isolate.h"
#include "../runtime/node.h"

namespace owners::host {

struct Draft : Node {
  struct Side {
    gert::Tensor& At(size_t i) {
      tensors.resize(std::max(tensors.size(), i + 1));
      return tensors[i];
    }

    std::vector<uint32_t> counts;
    std::vector<gert::Tensor> tensors;
    std::set<size_t> absent;
  };

  Side in, out;
  std::vector<Attribute> values;
};

namespace {
// Larger constants are not kept.
constexpr int64_t kMaxValues = 1 << 16;

std::string operatorType, chipOfCompileInfo;
// awaitsTruth is set after ExecuteTiling, whose result the next assertion judges.
bool awaitsTruth = false;

Json DescribeSide(const Draft::Side& side) {
  std::vector<Json> tensors;
  for (size_t i = 0; i < side.tensors.size(); i++) {
    const gert::Tensor& tensor = side.tensors[i];
    const bool constant = tensor.GetAddr() != nullptr && tensor.GetShapeSize() <= kMaxValues &&
                          static_cast<int64_t>(tensor.GetSize()) > 0;
    tensors.push_back(Object({
        {"Absent", side.absent.count(i) > 0},
        {"Type", tensor.GetDataType()},
        {"Format", ge::GetFormatName(tensor.GetStorageFormat())},
        {"OriginFormat", ge::GetFormatName(tensor.GetOriginFormat())},
        {"Shape", tensor.GetStorageShape()},
        {"OriginShape", tensor.GetOriginShape()},
        {"Data", Hex(tensor.GetAddr(), constant ? tensor.GetSize() : 0)},
    }));
  }
  return Object({{"Counts", side.counts}, {"Tensors", tensors}});
}

void Record(const std::string& type, const std::string& chip, const Draft& draft) {
  Send({{"Call", Object({{"Type", type},
                         {"Chip", chip},
                         {"Inputs", DescribeSide(draft.in)},
                         {"Outputs", DescribeSide(draft.out)},
                         {"Attributes", draft.values}})}});
}

std::string ChipOfPlatform() {
  std::string name;
  if (Platform().GetPlatformRes("version", "NpuArch", name)) return "dav-" + name;
  return Platform().GetPlatformRes("version", "Short_SoC_version", name) ? name : chipOfCompileInfo;
}

void ExpectRefusal(bool refused) {
  if (refused) Send({{"ExpectsRefusal", true}});
}

Draft::Side SideOf(const std::vector<gert::TilingContextPara::TensorDescription>& tensors,
                   const std::vector<uint32_t>& counts) {
  Draft::Side side{counts};
  for (const auto& t : tensors) {
    const gert::StorageFormat format(t.originFormat_ == ge::FORMAT_RESERVED ? t.format_ : t.originFormat_, t.format_,
                                     {});
    side.tensors.emplace_back(t.shape_, format, gert::kOnHost, t.dtype_, t.isConst_ ? t.constValue_ : nullptr);
  }
  return side;
}

void Record(const gert::TilingContextPara& call) {
  Draft draft;
  draft.in = SideOf(call.inputTensorDesc_, call.inputInstanceNum_);
  draft.out = SideOf(call.outputTensorDesc_, call.outputInstanceNum_);
  for (const auto& attribute : call.attrs_) draft.values.push_back(attribute.attr_.value);
  Record(call.opName_, call.socVersion_, draft);
}

void Describe(gert::Tensor& tensor, ge::DataType type, ge::Format origin, ge::Format storage) {
  tensor.SetDataType(type);
  tensor.MutableFormat() = {origin, storage, {}};
}

void Copy(const std::vector<gert::Tensor*>& tensors, Draft::Side& side) {
  for (size_t i = 0; i < tensors.size(); i++) {
    side.At(i) = tensors[i] == nullptr ? (side.absent.insert(i), gert::Tensor()) : *tensors[i];
    if (tensors[i] != nullptr) side.At(i).SetPlacement(gert::kOnHost), side.At(i).SetData(tensors[i]->GetTensorData());
  }
}
}  // namespace

void NoteChip(const char* compileInfo) {
  char name[32] = "";
  if (const char* key = strstr(compileInfo, "\"socVersion\"")) sscanf(key, "\"socVersion\" : \"%31[^\"]", name);
  chipOfCompileInfo = name;
}

AnyShape::AnyShape(const gert::StorageShape* given) : present(given != nullptr) {
  if (present) shape = *given;
}

AnyShape::AnyShape(const gert::Shape* given) : present(given != nullptr) {
  if (present) shape.MutableOriginShape() = shape.MutableStorageShape() = *given;
}

Remark ExpectEqual(bool equal, Observed a, Observed b) {
  if (a.status == kRecorded || b.status == kRecorded)
    ExpectRefusal(equal != ((a.status ^ b.status ^ kRecorded) == ge::GRAPH_SUCCESS));
  return {};
}

Remark ExpectTruth(bool expected, bool) {
  ExpectRefusal(std::exchange(awaitsTruth, false) && !expected);
  return {};
}

}  // namespace owners::host

using namespace owners::host;

void ExecuteTestCase(const gert::TilingContextPara& call, ge::graphStatus expected, uint64_t, const string&,
                     const vector<size_t>&, uint64_t, bool) {
  Record(call);
  ExpectRefusal(expected != ge::GRAPH_SUCCESS);
}

bool ExecuteTiling(const gert::TilingContextPara& call, TilingInfo& result) {
  Record(call);
  // The test goes on to read the result, and may then make further calls.
  result.tilingDataSize = 1 << 16;
  result.tilingData = std::make_unique<uint8_t[]>(result.tilingDataSize);
  result.workspaceSizes.assign(1, 0);
  return awaitsTruth = true;
}

namespace gert {

KernelRunContextHolder::KernelRunContextHolder() : draft_(new Draft), context_(new ExtendedKernelContext(draft_)) {}

TilingContextFaker& TilingContextFaker::SetOpType(const string& type) { return draft_->type = type, *this; }

TilingContextFaker& TilingContextFaker::NodeIoNum(size_t inputs, size_t outputs) {
  draft_->in.counts.resize(inputs, 1);
  draft_->out.counts.resize(outputs, 1);
  return *this;
}

TilingContextFaker& TilingContextFaker::IrInstanceNum(Counts inputs) {
  if (inputs.size() >= draft_->in.counts.size()) draft_->in.counts = inputs;
  return *this;
}

TilingContextFaker& TilingContextFaker::IrInstanceNum(Counts inputs, Counts outputs) {
  return draft_->in.counts = inputs, draft_->out.counts = outputs, *this;
}

// The index counts the inputs that have tensors, and the type is that of all of an input's.
TilingContextFaker& TilingContextFaker::NodeInputTd(int32_t index, ge::DataType type, ge::Format origin,
                                                    ge::Format storage) {
  size_t start = 0;
  for (const uint32_t count : draft_->in.counts) {
    if (count > 0 && index-- == 0) {
      for (size_t i = start; i < start + count; i++) Describe(draft_->in.At(i), type, origin, storage);
    }
    start += count;
  }
  return *this;
}

TilingContextFaker& TilingContextFaker::NodeOutputTd(int32_t index, ge::DataType type, ge::Format origin,
                                                     ge::Format storage) {
  return Describe(draft_->out.At(index), type, origin, storage), *this;
}

TilingContextFaker& TilingContextFaker::SetShapes(bool inputs, const AnyShape* shapes, size_t count) {
  Draft::Side& side = inputs ? draft_->in : draft_->out;
  for (size_t i = 0; i < count; i++) {
    side.At(i).GetShape() = shapes[i].shape;
    if (!shapes[i].present) side.absent.insert(i);
  }
  return *this;
}

TilingContextFaker& TilingContextFaker::InputTensors(const vector<Tensor*>& tensors) {
  return Copy(tensors, draft_->in), *this;
}

TilingContextFaker& TilingContextFaker::OutputTensors(const vector<Tensor*>& tensors) {
  return Copy(tensors, draft_->out), *this;
}

TilingContextFaker& TilingContextFaker::ConstInput(const vector<pair<size_t, unique_ptr<uint8_t[]>>>& tensors) {
  for (const auto& [index, bytes] : tensors)
    draft_->in.At(index).SetData(reinterpret_cast<Tensor*>(bytes.get())->GetTensorData());
  return *this;
}

TilingContextFaker& TilingContextFaker::NodeAttrs(const vector<pair<string, AnyValue>>& attributes) {
  for (const auto& [name, any] : attributes) Attr(name, any.value);
  return *this;
}

TilingContextFaker& TilingContextFaker::Attr(const string&, const Attribute& value) {
  return draft_->values.push_back(value), *this;
}

OpImplRegistry& OpImplRegistry::GetInstance() {
  static OpImplRegistry registry;
  return registry;
}

const OpImplRegistry::Functions* OpImplRegistry::GetOpImpl(const string& type) {
  static const Functions recording = {
      [](TilingContext* context) {
        if (context == nullptr) return ge::GRAPH_FAILED;
        Record(operatorType, ChipOfPlatform(), static_cast<Draft&>(context->Node()));
        return kRecorded;
      },
      [](KernelContext*) { return ge::GRAPH_SUCCESS; },
      [](TilingContext*, char*) { return ge::GRAPH_SUCCESS; },
  };
  operatorType = type;
  return &recording;
}

}  // namespace gert

int main(int count, char** arguments) {
  ReportFaults();
  testing::InitGoogleTest(&count, arguments);
  testing::UnitTest& all = *testing::UnitTest::GetInstance();
  delete all.listeners().Release(all.listeners().default_result_printer());
  for (int s = 0; s < all.total_test_suite_count(); s++) {
    for (int t = 0; t < all.GetTestSuite(s)->total_test_count(); t++) {
      const testing::TestInfo& test = *all.GetTestSuite(s)->GetTestInfo(t);
      const string name = string(test.test_suite_name()) + "." + test.name();
      Send({{"Test", name}, {"File", test.file()}, {"Line", test.line()}});
      Isolate([&] {
        testing::GTEST_FLAG(filter) = name;
        testing::GTEST_FLAG(catch_exceptions) = false;
        static_cast<void>(RUN_ALL_TESTS());
        Send({{"Finished", true}});
      });
    }
  }
  _exit(EXIT_SUCCESS);
}
