// Driver API: entry points by name, context stacks, libraries, virtual memory, 2D copies, textures, stream values, a tensor map, a graph.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <cuda.h>
#include <cudaTypedefs.h>
static const char *name(CUresult r) { const char *s = "?"; cuGetErrorName(r, &s); return s; }
#define CHECK(call) do { CUresult res_ = (CUresult)(call); if (res_ != CUDA_SUCCESS) { \
    printf("line %d: %s\n", __LINE__, name(res_)); exit(1); } } while (0)

static const char ptx[] = R"(
.version 8.0
.target sm_90
.address_size 64
.global .texref image;
.visible .entry fetch(.param .u32 index, .param .u64 out)
{
    .reg .b32 %r;
    .reg .f32 %f<4>;
    .reg .b64 %a;
    ld.param.u32 %r, [index];
    ld.param.u64 %a, [out];
    tex.1d.v4.f32.s32 {%f0, %f1, %f2, %f3}, [image, {%r}];
    st.f32 [%a], %f0;
    ret;
}
)";

__global__ void sampled(cudaTextureObject_t texture) { printf("sampled %.4f\n", tex2D<float>(texture, 1.5f, 1.5f)); }

__global__ void box(const __grid_constant__ CUtensorMap map) {
    __shared__ alignas(128) int tile[2][4];
    __shared__ unsigned long long barrier;
    unsigned to = __cvta_generic_to_shared(tile), flag = __cvta_generic_to_shared(&barrier), done = 0;
    asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async; mbarrier.arrive.expect_tx.shared.b64 _, [%0], 32;" ::"r"(flag) : "memory");
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {4, 3}], [%2];" ::"r"(to), "l"(&map), "r"(flag) : "memory");
    while (!done) asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], 0; selp.u32 %0, 1, 0, p;}" : "=r"(done) : "r"(flag) : "memory");
    printf("box %d %d %d\n", tile[0][0], tile[0][3], tile[1][1]);
}

static void contexts() {
    CUcontext first, second, popped;
    CUdeviceptr memory;
    printf("before cuInit: %s\n", name(cuMemAlloc(&memory, 4)));
    CHECK(cuInit(0));
    printf("without a context: %s\n", name(cuMemAlloc(&memory, 4)));
    CHECK(cuCtxCreate(&first, nullptr, 0, 0));
    CHECK(cuCtxCreate(&second, nullptr, 0, 0));
    CHECK(cuCtxPopCurrent(&popped));
    printf("popped the second: %d\n", popped == second);
    CHECK(cuCtxDestroy(second));
    CHECK(cuMemAlloc(&memory, 4));
    CHECK(cuCtxDestroy(first));
    CHECK(cuCtxGetCurrent(&popped));
    printf("none is current: %d\n", !popped);
    CHECK(cudaSetDevice(0));
}

static void modules() {
    char log[256] = "";
    CUmodule module;
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log};
    CUresult status = cuModuleLoadDataEx(&module, ".version 8.0\n.target sm_90\n.entry bad() { wrong; }", 2, options, values);
    printf("bad PTX: %s, logged %d\n", name(status), strlen(log) > 0);
    printf("no image: %s\n", name(cuModuleLoadData(&module, "garbage")));
    printf("no file: %s\n", name(cuModuleLoad(&module, "no-such.ptx")));

    CUlibrary library;
    CUfunction fetch;
    CUtexref image;
    CUdeviceptr memory;
    float texels[] = {1.5f, 2.5f, 3.5f, 4.5f};
    CHECK(cuLibraryLoadData(&library, ptx, nullptr, nullptr, 0, nullptr, nullptr, 0));
    CHECK(cuLibraryGetModule(&module, library));
    printf("no kernel: %s\n", name(cuModuleGetFunction(&fetch, module, "absent")));
    CHECK(cuModuleLoadData(&module, ptx));
    CHECK(cuModuleGetFunction(&fetch, module, "fetch"));
    CHECK(cuModuleGetTexRef(&image, module, "image"));
    CHECK(cuMemAlloc(&memory, sizeof texels));
    CHECK(cuMemcpyHtoD(memory, texels, sizeof texels));
    CHECK(cuTexRefSetFormat(image, CU_AD_FORMAT_FLOAT, 1));
    CHECK(cuTexRefSetAddress(nullptr, image, memory, sizeof texels));
    struct { int index; CUdeviceptr out; } parameters = {2, memory};
    size_t size = sizeof parameters;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &parameters, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
    CHECK(cuLaunchKernel(fetch, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, extra));
    CHECK(cuMemcpyDtoH(texels, memory, sizeof texels));
    printf("fetched %.1f\n", texels[0]);

    int grid, block;
    CHECK(cuOccupancyMaxPotentialBlockSize(&grid, &block, fetch, [](int threads) { return (size_t)threads * 96; }, 0, 0));
    printf("best block %d, grid %d\n", block, grid);
}

static void virtualMemory() {
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_NONE, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemGenericAllocationHandle storage;
    CUdeviceptr start;
    size_t page;
    unsigned words[] = {1, 2, 3, 4}, back[2];
    CHECK(cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    CHECK(cuMemAddressReserve(&start, 2 * page, 0, 0, 0));
    CHECK(cuMemCreate(&storage, page, &properties, 0));
    CHECK(cuMemMap(start, page, 0, storage, 0));
    CHECK(cuMemMap(start + page, page, 0, storage, 0));
    CHECK(cuMemRelease(storage));
    CHECK(cuMemSetAccess(start, 2 * page, &access, 1));
    CHECK(cuMemcpyHtoD(start + page - 8, words, sizeof words));
    CHECK(cuMemcpyDtoH(back, start, sizeof back));
    printf("through the other mapping: %u %u\n", back[0], back[1]);
    CHECK(cuMemUnmap(start, 2 * page));
    CHECK(cuMemAddressFree(start, 2 * page));
}

static void arrays() {
    unsigned char bytes[2][4] = {{0, 51, 102, 153}, {204, 255, 0, 51}};
    CUDA_ARRAY_DESCRIPTOR description = {4, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY};
    CUDA_TEXTURE_DESC sampler = {};
    CUDA_MEMCPY2D copy = {};
    CUtexObject texture;
    CHECK(cuArrayCreate(&resource.res.array.hArray, &description));
    copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = bytes, copy.srcPitch = 4;
    copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = resource.res.array.hArray, copy.WidthInBytes = 4, copy.Height = 2;
    CHECK(cuMemcpy2D(&copy));
    CHECK(cuTexObjectCreate(&texture, &resource, &sampler, nullptr));

    CUgraph graph;
    CUgraphNode node;
    CUgraphExec exec;
    void *arguments[] = {&texture};
    CUDA_KERNEL_NODE_PARAMS launch = {nullptr, 1, 1, 1, 1, 1, 1, 0, arguments};
    CHECK(cudaGetFuncBySymbol(&launch.func, (void *)sampled));
    CHECK(cuGraphCreate(&graph, 0));
    CHECK(cuGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
    CHECK(cuGraphInstantiate(&exec, graph, 0));
    CHECK(cuGraphLaunch(exec, CU_STREAM_PER_THREAD));
    CHECK(cuStreamSynchronize(CU_STREAM_PER_THREAD));
}

__global__ void blended(CUtexObject texture) {
    float2 texel = tex2D<float2>(texture, 1.0f, 0.5f);
    printf("blended: %.5f %.5f\n", texel.x, texel.y);
}

static void normalizedArrays() {
    unsigned char bytes[8] = {40, 77, 114, 151, 188, 225, 6, 43};
    for (cudaChannelFormatDesc format : {cudaChannelFormatDesc{8, 8, 0, 0, cudaChannelFormatKindUnsignedNormalized8X2},
                                         cudaChannelFormatDesc{16, 16, 0, 0, cudaChannelFormatKindSignedNormalized16X2}}) {
        cudaResourceDesc resource = {cudaResourceTypeArray};
        cudaArray_t &array = resource.res.array.array;
        cudaTextureDesc sampler = {};
        cudaTextureObject_t texture;
        CUDA_ARRAY_DESCRIPTOR description;
        CUarray other;
        CHECK(cudaMallocArray(&array, &format, 2, 1));
        CHECK(cudaMemcpy2DToArray(array, 0, 0, bytes, 8, format.x / 2, 1, cudaMemcpyDefault));
        CHECK(cudaGetChannelDesc(&format, array));
        CHECK(cuArrayGetDescriptor(&description, (CUarray)array));
        printf("kind %d, format %#x, read as integers: %d\n", format.f, description.Format,
               cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
        sampler.readMode = cudaReadModeNormalizedFloat, sampler.filterMode = cudaFilterModeLinear;
        CHECK(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
        blended<<<1, 1>>>(texture);
        CUDA_TEXTURE_DESC asIntegers = {};
        asIntegers.flags = CU_TRSF_READ_AS_INTEGER;
        CHECK(cuTexObjectCreate(&texture, (CUDA_RESOURCE_DESC *)&resource, &asIntegers, nullptr));
        blended<<<1, 1>>>(texture);
        CHECK(cuCtxSynchronize());
        CHECK(cuArrayCreate(&other, &description));
        description.NumChannels = format.y = 1;
        printf("wrong channels: %d", cuArrayCreate(&other, &description));
        printf(" %d\n", cudaMallocArray(&array, &format, 2, 1));
    }
}

__global__ void handOver(volatile unsigned *words) {
    words[0] = 1;
    __threadfence_system();
    while (words[1] == 0) {}
}

static void streamValues() {
    CUstream waiting, other;
    volatile unsigned *words;
    CHECK(cuStreamCreate(&waiting, CU_STREAM_NON_BLOCKING));
    CHECK(cuStreamCreate(&other, CU_STREAM_NON_BLOCKING));
    CHECK(cuMemAllocHost((void **)&words, 16));
    CUdeviceptr first = (CUdeviceptr)words;

    // A running kernel and a stream wait for each other.
    words[0] = words[1] = 0;
    handOver<<<1, 1, 0, other>>>(words);
    CHECK(cuStreamWaitValue32(waiting, first, 1, CU_STREAM_WAIT_VALUE_EQ));
    CHECK(cuStreamWriteValue32(waiting, first + 4, 7, 0));
    CHECK(cuCtxSynchronize());
    printf("handed over: %u\n", words[1]);

    struct { unsigned comparison, value, holds, passes; } cases[] = {
        {CU_STREAM_WAIT_VALUE_GEQ, 5, 0xfffffff0, 6}, {CU_STREAM_WAIT_VALUE_GEQ, 0xfffffff0, 0xffffffe0, 6},
        {CU_STREAM_WAIT_VALUE_AND, 6, 9, 4}, {CU_STREAM_WAIT_VALUE_NOR, 0xfffffff0, 15, 7}};
    for (auto wait : cases) {
        words[0] = wait.holds;
        CHECK(cuStreamWaitValue32(waiting, first, wait.value, wait.comparison));
        for (int query = 0; query < 200; query++) cuStreamQuery(waiting);
        printf("held: %d\n", cuStreamQuery(waiting));
        words[0] = wait.passes;
        CHECK(cuStreamSynchronize(waiting));
    }

    CUstreamBatchMemOpParams batch[2] = {};
    batch[0].waitValue = {CU_STREAM_MEM_OP_WAIT_VALUE_64, first + 8}, batch[0].waitValue.value64 = 3ull << 32;
    batch[1].writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, first, 11};
    CUgraph graph;
    CUgraphExec exec;
    words[2] = words[3] = 0;
    CHECK(cuStreamBeginCapture(waiting, CU_STREAM_CAPTURE_MODE_GLOBAL));
    CHECK(cuStreamBatchMemOp(waiting, 2, batch, 0));
    CHECK(cuStreamEndCapture(waiting, &graph));
    CHECK(cuGraphInstantiate(&exec, graph, 0));
    CHECK(cuGraphLaunch(exec, waiting));
    printf("held: %d\n", cuStreamQuery(waiting));
    CHECK(cuStreamWriteValue64(other, first + 8, 4ull << 32, 0));
    CHECK(cuStreamSynchronize(waiting));
    printf("after the batch: %u %u\n", words[0], words[3]);
    printf("refused: %d %d %d\n", cuStreamWaitValue32(waiting, first + 2, 0, 0), cuStreamWaitValue32(waiting, 4096, 0, 0),
           cuStreamWaitValue32(waiting, first, 0, 4));
}

static void tensorMap() {
    void *function;
    CUdriverProcAddressQueryResult found;
    cuGetProcAddress("cuNoSuchCall", &function, 12000, 0, &found);
    printf("no such call: %d %d\n", function == nullptr, found);
    CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault));

    int matrix[8][16], *device;
    for (int i = 0; i < 8 * 16; i++) matrix[i / 16][i % 16] = i;
    CHECK(cudaMalloc(&device, sizeof matrix));
    CHECK(cudaMemcpy(device, matrix, sizeof matrix, cudaMemcpyDefault));
    CHECK(cuMemsetD2D16((CUdeviceptr)device + 28, 64, 1, 2, 8));
    CUtensorMap map;
    cuuint64_t sizes[] = {16, 8}, strides[] = {sizeof matrix[0]};
    cuuint32_t shape[] = {4, 2}, steps[] = {1, 1};
    CHECK(((PFN_cuTensorMapEncodeTiled_v12000)function)(&map, CU_TENSOR_MAP_DATA_TYPE_INT32, 2, device, sizes, strides, shape, steps,
        CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
    box<<<1, 1>>>(map);
    CHECK(cuCtxSynchronize());
}

int main() {
    contexts();
    modules();
    virtualMemory();
    arrays();
    normalizedArrays();
    streamValues();
    tensorMap();
}
