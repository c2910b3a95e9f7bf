//===- Regions.cpp - Legacy branches, loops and arrays --------------------===//
//
// A block writes to the variables around it. Those become the results of a
// branch, or are carried by a loop.
//
//===----------------------------------------------------------------------===//

#include "Legacy/Importer.h"

#include "Drafts.h"
#include "ResultTypes.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::legacy;

/// Each level takes several frames of the stack.
constexpr size_t kMaxNestedBlocks = 32;

static RankedTensorType getCarriedType(Value value) {
  return dropExtentsOfData(cast<RankedTensorType>(value.getType()));
}

static bool haveOneKind(Value a, Value b) {
  return getRank(a) == getRank(b) &&
         getElementTypeOrSelf(a) == getElementTypeOrSelf(b);
}

static Type joinTypes(Value a, Value b) {
  return a.getType() == b.getType()
             ? a.getType()
             : dropExtents(cast<RankedTensorType>(a.getType()));
}

//===----------------------------------------------------------------------===//
// Arrays
//===----------------------------------------------------------------------===//

Value Importer::createArray(RankedTensorType type) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&function.front());
  OperationState state(function.getLoc(), "pd_op.create_array");
  state.addTypes(type);
  return builder.create(state)->getResult(0);
}

void Importer::settleArray(Value array, Type type) {
  for (SmallVector<Value> pending = {array}; !pending.empty();) {
    auto untyped = untypedArrays.find(pending.pop_back_val());
    if (untyped == untypedArrays.end())
      continue;
    untyped->first.setType(type);
    pending.append(untyped->second);
    untypedArrays.erase(untyped);
  }
}

void Importer::linkArrays(Value a, Value b) {
  for (auto [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (!one || !other || !untypedArrays.contains(one))
      continue;
    if (untypedArrays.contains(other))
      untypedArrays[one].push_back(other);
    else if (getRank(other) > 0)
      settleArray(one, dropExtents(cast<RankedTensorType>(other.getType())));
  }
}

void Importer::deriveArray(Value copy, Value source) {
  if (!untypedArrays.contains(source))
    return;
  untypedArrays.try_emplace(copy);
  linkArrays(copy, source);
}

void Importer::importArrayWrite(Translation &op,
                                const OpDescription &description) {
  Value item = op.takeInput("X");
  Value index = op.takeInput("I");
  Names names = description.outputs.lookup("Out");
  Value array = names.size() == 1 ? read(names.front()) : Value();
  if (!array)
    op.reject("output 'Out' must be one array");
  if (op.hasFailed())
    return;
  // The first item decides the type of the array, back to its creation.
  RankedTensorType type =
      RankedTensorType::Builder(
          dropExtents(cast<RankedTensorType>(item.getType())))
          .insertDim(ShapedType::kDynamic, 0);
  settleArray(array, type);
  Value written = op.create("array_write", {array, item, index});
  // Other items may have other extents.
  if (written)
    written.setType(type);
  op.define("Out", written);
}

bool Importer::isArray(const Names &slot) const {
  auto declared = slot.empty() ? variables.end() : variables.find(slot.front());
  return declared != variables.end() &&
         declared->second.kind == Variable::Kind::Array;
}

void Importer::importArraySlice(Translation &op,
                                const OpDescription &description) {
  Value array = op.takeInput("Input");
  Value start = op.takeIntegers({"StartsTensor", "StartsTensorList", "starts"});
  Value end = op.takeIntegers({"EndsTensor", "EndsTensorList", "ends"});
  // An array has only one axis, and the kind of the result says what is taken.
  for (StringRef name : {"axes", "decrease_axis", "infer_flags"})
    op.take<Attribute>(name);
  op.define("Out", isArray(description.outputs.lookup("Out"))
                       ? op.create("slice_array", {array, start, end})
                       : op.create("slice_array_dense", {array, start}));
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

static const BlockDescription *findBlock(const Description &program,
                                         Attribute number) {
  auto index = dyn_cast_if_present<IntegerAttr>(number);
  if (!index || static_cast<uint64_t>(index.getInt()) >= program.blocks.size())
    return nullptr;
  return &program.blocks[index.getInt()];
}

const BlockDescription *Importer::claimBlock(Translation &op,
                                             Attribute number) {
  const BlockDescription *block = findBlock(program, number);
  if (!block || !usedBlocks.insert(block).second)
    op.reject("it must name a block that no other op has");
  if (replaced.size() >= kMaxNestedBlocks)
    op.reject("blocks nest over " + Twine(kMaxNestedBlocks) + " levels deep");
  return op.hasFailed() ? nullptr : block;
}

/// Lists the outer variables that the block, or one inside it, may write.
void Importer::listWrites(const BlockDescription &block,
                          SetVector<StringAttr> &names) {
  SetVector<const BlockDescription *> blocks;
  blocks.insert(&block);
  DenseSet<StringAttr> locals;
  for (size_t next = 0; next < blocks.size(); ++next) {
    for (StringAttr name : llvm::make_first_range(blocks[next]->variables))
      locals.insert(name);
    for (const OpDescription &op : blocks[next]->ops) {
      for (const Names &written : llvm::make_second_range(op.outputs))
        names.insert(written.begin(), written.end());
      if (const BlockDescription *inner =
              findBlock(program, op.attributes.get("sub_block")))
        blocks.insert(inner);
    }
  }
  names.remove_if([&](StringAttr name) { return locals.contains(name); });
}

/// Fills `body`, in which the variables of `arguments` start with those values.
/// Returns the last values of the outer variables that it writes, and gives
/// them back their earlier ones.
Importer::Writes Importer::importRegion(Translation &op,
                                        const BlockDescription &block,
                                        Block &body, const Writes &arguments) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&body);
  replaced.emplace_back();
  for (auto [name, value] : arguments)
    write(name, value);
  if (failed(importBlock(block)))
    op.fail();

  Writes writes;
  for (auto [name, earlier] : replaced.pop_back_val()) {
    Value last = std::exchange(values[name], earlier);
    if (!block.variables.contains(name))
      writes[name] = last;
  }
  return writes;
}

/// The least tensor of this number that can be carried in place of `like`.
static Value createFilledLike(Translation &op, Value like, double number) {
  RankedTensorType type = getCarriedType(like);
  SmallVector<int64_t> shape(type.getShape());
  std::replace(shape.begin(), shape.end(), ShapedType::kDynamic, int64_t{1});
  return op.getBuilder().create<ConstantOp>(
      op.getLoc(), makeSplat(type.clone(shape), number));
}

/// A `PyLayer` is the ops of its first block. A second computes its gradient.
void Importer::importCustomLayer(Translation &op) {
  op.dropInputs("Input");
  auto numbers = op.take<ArrayAttr>("blocks");
  const BlockDescription *block =
      claimBlock(op, numbers && !numbers.empty() ? numbers[0] : Attribute());
  if (!block)
    return;
  Block body;
  op.getDefinitions() = importRegion(op, *block, body, {});
  builder.getBlock()->getOperations().splice(builder.getInsertionPoint(),
                                             body.getOperations());
}

/// What a variable holds if the region that first writes it does not run.
Value Importer::createStandIn(Translation &op, StringAttr name, Value like) {
  auto type = cast<RankedTensorType>(like.getType());
  if (variables.lookup(name).kind == Variable::Kind::Array)
    return createArray(dropExtents(type));
  return createFilledLike(op, like, 0);
}

static bool isUndefined(Value value) {
  if (!value)
    return true;
  Operation *producer = value.getDefiningOp();
  Attribute filler = producer ? producer->getAttr("value") : Attribute();
  if (auto list =
          producer ? producer->getAttrOfType<ArrayAttr>("values") : nullptr)
    filler = list.size() == 1 ? list[0] : Attribute();
  return marksUndefined(getNumber(filler).value_or(0));
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

/// Creates a branch whose first region starts with `whenTrue`. Each result is
/// one of a pair of values.
ValueRange Importer::createBranch(Translation &op, Value condition,
                                  std::unique_ptr<Region> whenTrue,
                                  ArrayRef<std::pair<Value, Value>> choices) {
  OperationState state(op.getLoc(), IfOp::getOperationName());
  state.addOperands(condition);
  for (auto [first, second] : choices) {
    linkArrays(first, second);
    state.addTypes(joinTypes(first, second));
  }
  auto yield = [&](Block &block, auto values) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(&block);
    builder.create<YieldOp>(op.getLoc(), llvm::to_vector(values));
  };
  yield(whenTrue->front(), llvm::make_first_range(choices));
  state.addRegion(std::move(whenTrue));
  yield(state.addRegion()->emplaceBlock(), llvm::make_second_range(choices));
  ValueRange results = builder.create(state)->getResults();
  for (auto [result, choice] : llvm::zip_equal(results, choices))
    deriveArray(result, choice.first);
  return results;
}

void Importer::importBranch(Translation &op) {
  Value condition = op.takeInput("Cond");
  op.dropInputs("Input");
  op.take<Attribute>("skip_eager_deletion_vars");
  if (op.takeNumber("is_scalar_condition", 0) == 0)
    op.reject("the condition must be one boolean");
  const BlockDescription *block =
      claimBlock(op, op.take<Attribute>("sub_block"));
  if (!block)
    return;
  auto region = std::make_unique<Region>();
  Writes writes = importRegion(op, *block, region->emplaceBlock(), {});
  if (op.hasFailed())
    return;

  SmallVector<StringAttr> names;
  SmallVector<std::pair<Value, Value>> choices;
  for (auto [name, written] : writes) {
    Value earlier = read(name);
    // An earlier iteration may have written a value that is not at hand.
    if (written && isUndefined(earlier) && !uncarried.contains(name))
      earlier = createStandIn(op, name, written);
    linkArrays(written, earlier);
    // A variable whose rank or type now depends on the condition is unreadable.
    op.getDefinitions()[name] = nullptr;
    if (written && earlier && haveOneKind(written, earlier)) {
      names.push_back(name);
      choices.emplace_back(written, earlier);
    }
  }
  for (auto [name, result] : llvm::zip_equal(
           names, createBranch(op, condition, std::move(region), choices)))
    op.getDefinitions()[name] = result;
}

/// An `if` with an `else` is two branches, and then this for each result.
void Importer::importSelection(Translation &op) {
  SmallVector<Value> inputs = op.takeInputs("X");
  Value condition = op.createCast(op.takeInput("Mask"), builder.getI1Type());
  if (inputs.size() != 2)
    op.reject("input 'X' must be two variables");
  if (op.hasFailed())
    return;
  auto region = std::make_unique<Region>();
  region->emplaceBlock();
  op.define("Out", createBranch(op, condition, std::move(region),
                                {{inputs[1], inputs[0]}})
                       .front());
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

void Importer::importLoop(Translation &op, const OpDescription &description) {
  Value condition = op.takeInput("Condition");
  op.dropInputs("X");
  op.take<Attribute>("skip_eager_deletion_vars");
  const BlockDescription *block =
      claimBlock(op, op.take<Attribute>("sub_block"));
  if (!block)
    return;

  SetVector<StringAttr> written;
  listWrites(*block, written);
  OperationState state(op.getLoc(), WhileOp::getOperationName());
  Block &body = state.addRegion()->emplaceBlock();
  Writes arguments;
  SmallVector<StringAttr> unstarted;
  for (StringAttr name : written) {
    Value initial = read(name);
    if (!initial && uncarried.insert(name).second)
      unstarted.push_back(name);
    if (!initial)
      continue;
    arguments[name] = body.addArgument(getCarriedType(initial), op.getLoc());
    deriveArray(arguments[name], initial);
  }
  Writes writes = importRegion(op, *block, body, arguments);
  for (StringAttr name : unstarted)
    uncarried.erase(name);
  Value again = writes.lookup(description.inputs.lookup("Condition").front());
  if (op.hasFailed())
    return;

  state.addOperands(condition);
  SmallVector<Value> yielded = {again ? again : condition};
  SmallVector<StringAttr> names;
  // The arguments come first among the writes, and in their own order.
  for (auto [name, next] : writes) {
    Value initial = read(name);
    Value argument = arguments.lookup(name);
    bool isRead = argument && !argument.use_empty();
    op.getDefinitions()[name] = nullptr;
    if (next && next != argument && !isRead && !uncarried.contains(name) &&
        (isUndefined(initial) ||
         (initial.getDefiningOp<FullOp>() && !haveOneKind(initial, next)))) {
      initial = isUndefined(initial)
                    ? createStandIn(op, name, next)
                    : createFilledLike(
                          op, next, initial.getDefiningOp<FullOp>().getValue());
      if (!argument)
        argument = body.addArgument(getCarriedType(initial), op.getLoc());
      argument.setType(getCarriedType(initial));
    }
    if (!argument)
      continue;
    linkArrays(next, argument);
    // A variable whose rank or type changes is unreadable after the loop.
    bool keepsKind = next && haveOneKind(next, initial);
    if (!keepsKind && isRead)
      return op.reject("variable '" + name.strref() +
                       "' changes its rank or its element type");
    names.push_back(keepsKind ? name : StringAttr());
    state.addOperands(initial);
    state.addTypes(argument.getType());
    yielded.push_back(keepsKind ? next : argument);
  }
  OpBuilder inside(builder.getContext());
  inside.setInsertionPointToEnd(&body);
  inside.create<YieldOp>(op.getLoc(), yielded);
  for (auto [name, result, argument] : llvm::zip_equal(
           names, builder.create(state)->getResults(), body.getArguments())) {
    deriveArray(result, argument);
    if (name)
      op.getDefinitions()[name] = result;
  }
}
