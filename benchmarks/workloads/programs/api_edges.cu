// The statuses of calls at the edges of what is allowed: sizes of zero, wrong kinds of pointer, bad flags, broken captures.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuda.h>
#include <unistd.h>
#define STATUS(call) (printf("%s: %s\n", #call, cudaGetErrorName(call)), cudaGetLastError())
#define VALUE(value) printf("%s = %lld\n", #value, (long long)(value))
#define CAPTURED(call) (cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal), STATUS(call), STATUS(cudaStreamEndCapture(first, &graph)))

__global__ void nothing(int *) {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void store(int *out) { *out = 1; }
__device__ int symbol[4];
static char host[4096];

static void memory() {
    void *device, *other = host;
    size_t pitch;
    STATUS(cudaMalloc(&other, 0));
    VALUE(other);
    STATUS(cudaMalloc((void **)nullptr, 4));
    cudaMallocPitch(&device, &pitch, 100, 4);
    VALUE(pitch);
    cudaMalloc(&device, 1000);
    STATUS(cudaMemcpy(device, host, 1001, cudaMemcpyHostToDevice));
    STATUS(cudaMemset(device, 0, 1001));
    STATUS(cudaMemset(host, 0, 4));
    STATUS(cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice));
    STATUS(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToDevice));
    STATUS(cudaMemcpy(device, (char *)device + 8, 4, cudaMemcpyHostToDevice));
    STATUS(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    STATUS(cudaMemcpy2D(device, 8, host, 8, 16, 2, cudaMemcpyHostToDevice));
    STATUS(cudaMemset2D(device, 8, 0, 16, 2));
    STATUS(cudaMemcpyToSymbol(symbol, host, 20));
    STATUS(cudaMemcpyToSymbol(host, host, 4));
    STATUS(cudaMemcpyToSymbol(symbol, host, 4, 0, cudaMemcpyDeviceToHost));
    STATUS(cudaFreeHost(device));
    STATUS(cudaFree(host));
    cudaMallocHost(&other, 64);
    STATUS(cudaFree(other));
    STATUS(cudaHostRegister(other, 64, 0));
    STATUS(cudaHostGetDevicePointer(&other, host, 0));
    STATUS(cudaHostUnregister(host));
    STATUS(cudaMemPrefetchAsync(device, 4, {cudaMemLocationTypeDevice, 0}, 0));

    int answers[2];
    cudaMallocManaged(&other, 1 << 20);
    cudaMemAdvise(other, 1 << 20, cudaMemAdviseSetReadMostly, {cudaMemLocationTypeDevice, 0});
    cudaMemAdvise(other, 1 << 20, cudaMemAdviseSetPreferredLocation, {cudaMemLocationTypeHost, 0});
    cudaMemAdvise(other, 1 << 20, cudaMemAdviseSetAccessedBy, {cudaMemLocationTypeDevice, 0});
    cudaMemPrefetchAsync(other, 1 << 20, {cudaMemLocationTypeDevice, 0}, 0);
    for (int question = 1; question <= 5; question++) {
        cudaMemRangeGetAttribute(answers, sizeof(int), (cudaMemRangeAttribute)question, other, 1 << 20);
        VALUE(answers[0]);
    }
}

static void pools() {
    cudaMemPool_t pool;
    void *block;
    cudaDeviceGetDefaultMemPool(&pool, 0);
    for (int step = 0; step < 3; step++) {
        step == 0 ? cudaMallocAsync(&block, 1000, 0) : step == 1 ? cudaFreeAsync(block, 0) : cudaStreamSynchronize(0);
        for (int attribute = 1; attribute <= 8; attribute++) {
            uint64_t value = 0;
            cudaMemPoolGetAttribute(pool, (cudaMemPoolAttr)attribute, &value);
            printf("%llu%c", (unsigned long long)value, attribute < 8 ? ' ' : '\n');
        }
    }
    STATUS(cudaMemPoolDestroy(pool));
}

static void launches() {
    int count;
    size_t bytes;
    STATUS(cudaLaunchKernel((void *)pools, 1, 1, nullptr, 0, 0));
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, nothing, 32, 60000);
    VALUE(count);
    STATUS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, nothing, 0, 0));
    cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, nothing, 8, 128);
    VALUE(bytes);
    cudaLaunchAttribute cluster = {cudaLaunchAttributeClusterDimension};
    cudaLaunchConfig_t config = {16, 32};
    cudaOccupancyMaxPotentialClusterSize(&count, nothing, &config);
    VALUE(count);
    config.attrs = &cluster, config.numAttrs = 1, cluster.val.clusterDim = {16, 1, 1};
    STATUS(cudaLaunchKernelEx(&config, nothing, (int *)nullptr));
    cudaFuncSetAttribute(nothing, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    STATUS(cudaLaunchKernelEx(&config, nothing, (int *)nullptr));
    STATUS(cudaDeviceEnablePeerAccess(0, 0));
}

static void captures() {
    cudaStream_t first, second;
    cudaEvent_t outside, inside, untimed;
    cudaGraph_t graph;
    void *device;
    float milliseconds;
    STATUS(cudaStreamCreateWithFlags(&first, 8));
    STATUS(cudaStreamDestroy(0));
    cudaStreamCreate(&first), cudaStreamCreate(&second), cudaMalloc(&device, 16);
    cudaEventCreate(&outside), cudaEventCreate(&inside), cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    STATUS(cudaEventElapsedTime(&milliseconds, outside, inside));
    cudaEventRecord(outside), cudaEventRecord(untimed), cudaDeviceSynchronize();
    STATUS(cudaEventElapsedTime(&milliseconds, outside, untimed));
    STATUS(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    STATUS(cudaStreamEndCapture(first, &graph));
    CAPTURED(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    CAPTURED(cudaStreamSynchronize(first));
    CAPTURED(cudaStreamSynchronize(second));
    CAPTURED(cudaDeviceSynchronize());
    CAPTURED(cudaMalloc(&device, 4));
    CAPTURED(cudaMemcpy(device, host, 4, cudaMemcpyDefault));
    CAPTURED((cudaEventRecord(inside, first), cudaEventQuery(inside)));
    CAPTURED(cudaStreamWaitEvent(first, outside));
    CAPTURED((cudaEventRecord(inside, first), cudaStreamWaitEvent(second, inside), cudaMemsetAsync(device, 0, 4, second)));
    CAPTURED((cudaEventRecord(inside, first), cudaStreamWaitEvent(second, inside)));
    STATUS(cudaEventQuery(inside));

    cudaEvent_t fresh;
    cudaGraphExec_t executable;
    cudaGraph_t owner, clone;
    size_t nodes;
    cudaEventCreate(&fresh);
    CAPTURED(cudaStreamWaitEvent(first, fresh));
    CAPTURED(cudaMemsetAsync(device, 0, 0, first));
    cudaGraphGetNodes(graph, nullptr, &nodes);
    VALUE(nodes);
    CAPTURED(cudaStreamQuery(second));
    CAPTURED(cudaEventSynchronize(outside));
    CAPTURED(cudaMallocAsync(&device, 4, second));
    CAPTURED((nothing<<<0, 1, 0, first>>>(nullptr), cudaGetLastError()));
    CAPTURED((cudaMallocAsync(&device, 4, first), cudaFreeAsync(device, first)));
    owner = graph;
    CAPTURED(cudaGraphInstantiate(&executable, owner));
    STATUS(cudaGraphInstantiate(&executable, owner));
    STATUS(cudaGraphInstantiate(&executable, owner));
    STATUS(cudaGraphClone(&clone, owner));
}

static void settings() {
    size_t bytes;
    for (size_t wanted : {1 << 20, 5000000}) {
        cudaDeviceSetLimit(cudaLimitMallocHeapSize, wanted), cudaDeviceGetLimit(&bytes, cudaLimitMallocHeapSize);
        VALUE(bytes);
    }
    cudaDeviceSetLimit(cudaLimitStackSize, 5000), cudaDeviceGetLimit(&bytes, cudaLimitStackSize);
    VALUE(bytes);
    STATUS(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));

    int count;
    cudaFuncAttributes attributes;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, bounded, 128, 0);
    VALUE(count);
    cudaFuncSetCacheConfig(bounded, cudaFuncCachePreferEqual), cudaFuncGetAttributes(&attributes, bounded);
    VALUE(attributes.preferredShmemCarveout);
    for (int carveout : {-1, 100}) {
        cudaFuncSetAttribute(bounded, cudaFuncAttributePreferredSharedMemoryCarveout, carveout);
        cudaFuncSetCacheConfig(bounded, cudaFuncCachePreferEqual);
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, bounded, 64, 20000);
        VALUE(count);
    }
    cudaLaunchAttribute cluster = {cudaLaunchAttributeClusterDimension};
    cudaLaunchConfig_t config = {16, 1024, 0, 0, &cluster, 1};
    cluster.val.clusterDim = {2, 1, 1};
    cudaOccupancyMaxActiveClusters(&count, nothing, &config);
    VALUE(count);
}

static void resources() {
    char *device;
    void *managed;
    cudaMalloc(&device, 4096);
    STATUS(cudaMemcpy2D(device, 8, host, 16, 16, 1, cudaMemcpyHostToDevice));
    STATUS(cudaMemcpyToSymbol(symbol, host, 0, 99));

    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    STATUS(cudaMallocArray(&array, &format, 2, 65537));
    STATUS(cudaMalloc3DArray(&array, &format, {2, 2, 32768}));
    STATUS(cudaMalloc3DArray(&array, &format, {16385, 2, 2}));
    STATUS(cudaMalloc3DArray(&array, &format, {2, 2, 2049}, cudaArrayLayered));
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    cudaTextureDesc sampler = {};
    cudaTextureObject_t texture;
    for (size_t offset : {256, 512})
        for (size_t pitch : {16, 32}) {
            resource.res.pitch2D = {device + offset, format, 4, 4, pitch};
            STATUS(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
        }
    cudaDestroyTextureObject(texture);
    STATUS(cudaDestroyTextureObject(texture));

    int answer = 1;
    cuPointerSetAttribute(&answer, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, (CUdeviceptr)device);
    answer = 0;
    cuPointerGetAttribute(&answer, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, (CUdeviceptr)device);
    VALUE(answer);

    cudaStream_t stream;
    cudaMemLocation location = {cudaMemLocationTypeDevice, 0};
    size_t bytes = 1 << 16, index = 0;
    cudaStreamCreate(&stream), cudaMallocManaged(&managed, bytes);
    STATUS(cudaMemPrefetchBatchAsync(&managed, &bytes, 1, &location, &index, 1, 0, stream));
    cudaDeviceSynchronize();
    cudaMemRangeGetAttribute(&answer, sizeof answer, cudaMemRangeAttributeLastPrefetchLocation, managed, bytes);
    VALUE(answer);
}

static void undefinedNames() {
    for (const char *body : {".extern .func absent(); .visible .entry k() { call absent; ret; }",
                             ".extern .global .u32 absent; .visible .entry k() { st.global.u32 [absent], 1; ret; }",
                             ".extern .func absent(); .visible .entry k() { ret; }"}) {
        char ptx[256], log[256] = "";
        CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
        void *values[] = {log, (void *)sizeof log};
        CUmodule module;
        CUlinkState link;
        void *image;
        size_t bytes;
        snprintf(ptx, sizeof ptx, ".version 8.0\n.target sm_90\n.address_size 64\n%s\n", body);
        VALUE(cuModuleLoadData(&module, ptx));
        cuLinkCreate(2, options, values, &link);
        cuLinkAddData(link, CU_JIT_INPUT_PTX, ptx, strlen(ptx) + 1, "unit", 0, nullptr, nullptr);
        // An H100 refuses with 300 in one program and with 999 in another, but its log always names the cause.
        bool linked = cuLinkComplete(link, &image, &bytes) == CUDA_SUCCESS;
        puts(linked ? "linked" : strstr(log, "absent") ? "refused, naming absent" : "refused without the name");
    }
}

static void callbacksAndAFault() {
    static volatile int status;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaPointerAttributes attributes;
    cudaStreamCreate(&stream), cudaGraphCreate(&graph, 0);
    cudaLaunchHostFunc(stream, [](void *data) { status = cudaMalloc(&data, 4); }, nullptr);
    cudaStreamSynchronize(stream);
    VALUE(status);

    status = -1;
    cudaLaunchHostFunc(stream, [](void *) { usleep(50000); }, nullptr);  // so that the callback is queued before the fault
    store<<<1, 1, 0, stream>>>(nullptr);
    cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t given, void *) { status = given; }, nullptr, 0);
    for (int tries = 0; status < 0 && tries < 10000; tries++) usleep(1000);
    VALUE(status);
    STATUS(cudaStreamSynchronize(stream));
    STATUS(cudaPointerGetAttributes(&attributes, host));
    STATUS(cudaGraphDestroy(graph));
}

int main() {
    memory();
    pools();
    launches();
    captures();
    settings();
    resources();
    undefinedNames();
    callbacksAndAFault();
}
