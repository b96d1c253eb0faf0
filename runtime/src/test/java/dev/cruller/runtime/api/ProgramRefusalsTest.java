package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUILD_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_COMPILE_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_DEVICE_LOCAL_MEM_SIZE;
import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_EQUALLY;
import static dev.cruller.runtime.Cl.CL_INVALID_ARG_INDEX;
import static dev.cruller.runtime.Cl.CL_INVALID_ARG_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_ARG_VALUE;
import static dev.cruller.runtime.Cl.CL_INVALID_BINARY;
import static dev.cruller.runtime.Cl.CL_INVALID_BUILD_OPTIONS;
import static dev.cruller.runtime.Cl.CL_INVALID_COMPILER_OPTIONS;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;
import static dev.cruller.runtime.Cl.CL_INVALID_GLOBAL_OFFSET;
import static dev.cruller.runtime.Cl.CL_INVALID_GLOBAL_WORK_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_ARGS;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_DEFINITION;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_NAME;
import static dev.cruller.runtime.Cl.CL_INVALID_LINKER_OPTIONS;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_INVALID_SAMPLER;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_INVALID_WORK_DIMENSION;
import static dev.cruller.runtime.Cl.CL_INVALID_WORK_GROUP_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_WORK_ITEM_SIZE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_NAME;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_PTRS;
import static dev.cruller.runtime.Cl.CL_KERNEL_GLOBAL_WORK_SIZE;
import static dev.cruller.runtime.Cl.CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT;
import static dev.cruller.runtime.Cl.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE;
import static dev.cruller.runtime.Cl.CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
import static dev.cruller.runtime.Cl.CL_KERNEL_WORK_GROUP_SIZE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE3D;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_PROGRAM_BUILD_LOG;
import static dev.cruller.runtime.Cl.CL_PROGRAM_KERNEL_NAMES;
import static dev.cruller.runtime.Cl.CL_PROGRAM_NUM_KERNELS;
import static dev.cruller.runtime.Cl.CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT;
import static dev.cruller.runtime.Cl.CL_PROGRAM_SOURCE;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.NULL;
import static dev.cruller.runtime.api.Rig.RGBA8;
import static dev.cruller.runtime.api.Rig.binary;
import static dev.cruller.runtime.api.Rig.description;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.number;
import static dev.cruller.runtime.api.Rig.plane;
import static dev.cruller.runtime.api.Rig.released;

import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.program.Binary;
import dev.cruller.runtime.program.Recipe;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;

/** The errors of the calls about programs, kernels and launches. */
final class ProgramRefusalsTest extends RefusalTable {
    private static final List<ClDevice> ALL = List.of();
    private static final String SOURCE = """
            kernel void plain(global int *out) { out[get_global_id(0)] = 0; }
            kernel __attribute__((reqd_work_group_size(2, 2, 1))) void square(void) {}
            kernel void shared(local int *scratch) {}
            kernel void every(global int *pointer, int value, local int *scratch, read_only image2d_t in,
                              write_only image2d_t out, sampler_t sampler) {}
            """;

    private final ClBuffer buffer = watch(rig.buffer(0, 64));
    private final ClProgram program = rig.built(SOURCE, "");
    private final ClProgram unbuilt = rig.source(SOURCE);
    private final ClProgram object = rig.compiled(SOURCE);
    private final ClProgram gone = released(rig.source(SOURCE));
    private final ClKernel plain = Rig.kernel(program, "plain", buffer);
    private final ClKernel every = Rig.kernel(program, "every");
    private final ClKernel goneKernel = released(Rig.kernel(program, "plain"));

    @Override
    void describe() {
        creation();
        builds();
        kernels();
        arguments();
        launches();
        severalDevices();
    }

    private void creation() {
        List<ClDevice> devices = List.of(device);
        List<byte[]> good = List.of(binary(program));
        row("source in a released context", CL_INVALID_CONTEXT, () -> Programs.createWithSource(goneContext, ""));
        row("IL that is no module", CL_INVALID_VALUE, () -> Programs.createWithIl(context, host));
        row("binary for no device", CL_INVALID_VALUE, () -> Programs.createWithBinary(context, ALL, List.of()));
        row(
                "binary for a foreign device",
                CL_INVALID_DEVICE,
                () -> Programs.createWithBinary(context, List.of(otherDevice), good));
        row("empty binary", CL_INVALID_VALUE, () -> Programs.createWithBinary(context, devices, List.of(new byte[0])));
        row(
                "foreign binary",
                CL_INVALID_BINARY,
                () -> Programs.createWithBinary(context, devices, List.of(new byte[9])));
        row(
                "unknown built-in kernel",
                CL_INVALID_VALUE,
                () -> Programs.createWithBuiltInKernels(context, devices, "plain"));
        row(
                "built-in kernel for no device",
                CL_INVALID_VALUE,
                () -> Programs.createWithBuiltInKernels(context, ALL, "block_motion_estimate_intel"));
        ClContext partContext = rig.context(List.of(otherDevice));
        row(
                "built-in kernel for a foreign device",
                CL_INVALID_DEVICE,
                () -> Programs.createWithBuiltInKernels(partContext, devices, "block_motion_estimate_intel"));
        row(
                "specialization constant of source",
                CL_INVALID_PROGRAM,
                () -> Programs.setSpecializationConstant(program, 0, host));
        row("release callback", CL_INVALID_OPERATION, () -> Programs.setReleaseCallback(program));
        row("retain a released program", CL_INVALID_PROGRAM, gone::retain);
        row("query of a released program", CL_INVALID_PROGRAM, () -> Programs.info(gone, CL_PROGRAM_SOURCE));
        row("unknown program query", CL_INVALID_VALUE, () -> Programs.info(program, 0));
        for (int name :
                new int[] {CL_PROGRAM_NUM_KERNELS, CL_PROGRAM_KERNEL_NAMES, CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT}) {
            row("query " + name + " of an object", CL_INVALID_PROGRAM_EXECUTABLE, () -> Programs.info(object, name));
        }
        row("unknown build query", CL_INVALID_VALUE, () -> Programs.buildInfo(program, device, 0));
        row(
                "build of a foreign device",
                CL_INVALID_DEVICE,
                () -> Programs.buildInfo(program, otherDevice, CL_PROGRAM_BUILD_LOG));
    }

    private void builds() {
        ClProgram broken = rig.source("kernel void k( {");
        ClProgram loaded = Programs.createWithBinary(context, List.of(device), List.of(binary(program)));
        ClProgram linked = Programs.link(context, ALL, "", List.of(object)).program();
        ClProgram alien = Programs.createWithSource(otherContext, "");
        List<ClProgram> none = List.of();
        Recipe badOptions = new Recipe.Source(SourceFile.of("k.cl", SOURCE), "-no-such", Map.of());
        ClProgram forged = Programs.createWithBinary(
                context, List.of(device), List.of(new Binary(CL_PROGRAM_BINARY_TYPE_EXECUTABLE, badOptions).encode()));
        row("build a binary with bad options", CL_INVALID_BINARY, () -> Programs.build(forged, ALL, ""));
        row("build a released program", CL_INVALID_PROGRAM, () -> Programs.build(gone, ALL, ""));
        row("build for a foreign device", CL_INVALID_DEVICE, () -> Programs.build(unbuilt, List.of(otherDevice), ""));
        row("bad build option", CL_INVALID_BUILD_OPTIONS, () -> Programs.build(unbuilt, ALL, "-no-such"));
        row("build with kernels", CL_INVALID_OPERATION, () -> Programs.build(program, ALL, ""));
        row("build a linked program", CL_INVALID_OPERATION, () -> Programs.build(linked, ALL, ""));
        row("build bad source", CL_BUILD_PROGRAM_FAILURE, () -> Programs.build(broken, ALL, ""));
        row(
                "compile for a foreign device",
                CL_INVALID_DEVICE,
                () -> Programs.compile(unbuilt, List.of(otherDevice), "", none, List.of()));
        row(
                "bad compiler option",
                CL_INVALID_COMPILER_OPTIONS,
                () -> Programs.compile(unbuilt, ALL, "-no-such", none, List.of()));
        row("compile with kernels", CL_INVALID_OPERATION, () -> Programs.compile(program, ALL, "", none, List.of()));
        row("compile a binary", CL_INVALID_OPERATION, () -> Programs.compile(loaded, ALL, "", none, List.of()));
        row("compile bad source", CL_COMPILE_PROGRAM_FAILURE, () -> Programs.compile(broken, ALL, "", none, List.of()));
        row(
                "header of another context",
                CL_INVALID_CONTEXT,
                () -> Programs.compile(unbuilt, ALL, "", List.of(alien), List.of("a.h")));
        row(
                "header with no name",
                CL_INVALID_VALUE,
                () -> Programs.compile(unbuilt, ALL, "", List.of(broken), List.of()));
        row(
                "link in a released context",
                CL_INVALID_CONTEXT,
                () -> Programs.link(goneContext, ALL, "", List.of(object)));
        row("link in another context", CL_INVALID_CONTEXT, () -> Programs.link(otherContext, ALL, "", List.of(object)));
        row("link nothing", CL_INVALID_VALUE, () -> Programs.link(context, ALL, "", none));
        row("link a released program", CL_INVALID_PROGRAM, () -> Programs.link(context, ALL, "", List.of(gone)));
        row(
                "link for a foreign device",
                CL_INVALID_DEVICE,
                () -> Programs.link(context, List.of(otherDevice), "", List.of(object)));
        row(
                "bad linker option",
                CL_INVALID_LINKER_OPTIONS,
                () -> Programs.link(context, ALL, "-no-such", List.of(object)));
        row("link an executable", CL_INVALID_OPERATION, () -> Programs.link(context, ALL, "", List.of(program)));
        row(
                "link with a source",
                CL_INVALID_OPERATION,
                () -> Programs.link(context, ALL, "", List.of(object, unbuilt)));
    }

    private void kernels() {
        row("kernel of a released program", CL_INVALID_PROGRAM, () -> Kernels.create(gone, "plain"));
        row("kernel of a source", CL_INVALID_PROGRAM_EXECUTABLE, () -> Kernels.create(unbuilt, "plain"));
        row("kernels of an object", CL_INVALID_PROGRAM_EXECUTABLE, () -> Kernels.createAll(object));
        row("unknown kernel", CL_INVALID_KERNEL_NAME, () -> Kernels.create(program, "other"));
        row("clone a released kernel", CL_INVALID_KERNEL, () -> Kernels.copy(goneKernel));
        row("retain a released kernel", CL_INVALID_KERNEL, goneKernel::retain);
        row("unknown kernel query", CL_INVALID_VALUE, () -> Kernels.info(plain, 0));
        row("unknown argument query", CL_INVALID_VALUE, () -> Kernels.argumentInfo(plain, 0, 0));
        row(
                "argument query that the build did not ask for",
                CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
                () -> Kernels.argumentInfo(plain, 0, CL_KERNEL_ARG_NAME));
        row("query of no argument", CL_INVALID_ARG_INDEX, () -> Kernels.argumentInfo(plain, 1, CL_KERNEL_ARG_NAME));
        row("unknown group query", CL_INVALID_VALUE, () -> Kernels.workGroupInfo(plain, null, 0));
        row(
                "global size of a user's kernel",
                CL_INVALID_VALUE,
                () -> Kernels.workGroupInfo(plain, null, CL_KERNEL_GLOBAL_WORK_SIZE));
        row("unknown sub-group query", CL_INVALID_VALUE, () -> Kernels.subGroupInfo(plain, null, 0, list(), 8));
        for (int name : new int[] {
            CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
            CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
            CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT
        }) {
            row(
                    "query " + name + " with no input",
                    CL_INVALID_VALUE,
                    () -> Kernels.subGroupInfo(plain, null, name, list(), 8));
        }
        row("unknown execution info", CL_INVALID_VALUE, () -> Kernels.setExecInfo(plain, 0, 8, host));
        row(
                "null SVM pointers",
                CL_INVALID_VALUE,
                () -> Kernels.setExecInfo(plain, CL_KERNEL_EXEC_INFO_SVM_PTRS, 8, NULL));
        row(
                "part of an SVM pointer",
                CL_INVALID_VALUE,
                () -> Kernels.setExecInfo(plain, CL_KERNEL_EXEC_INFO_SVM_PTRS, 7, host));
        row(
                "system SVM",
                CL_INVALID_OPERATION,
                () -> Kernels.setExecInfo(plain, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, 4, host));
    }

    private void arguments() {
        ClImage readable = rig.image(CL_MEM_READ_ONLY, RGBA8, plane(2, 2));
        ClImage writable = rig.image(CL_MEM_WRITE_ONLY, RGBA8, plane(2, 2));
        row("argument of a released kernel", CL_INVALID_KERNEL, () -> Rig.setObject(goneKernel, 0, buffer));
        raw("past the last", CL_INVALID_ARG_INDEX, 6, 8, host, buffer);
        raw("short handle", CL_INVALID_ARG_SIZE, 0, 4, host, buffer);
        raw("stale handle", CL_INVALID_MEM_OBJECT, 0, 8, host, null);
        raw("image for a pointer", CL_INVALID_MEM_OBJECT, 0, 8, host, readable);
        raw(
                "another context's buffer",
                CL_INVALID_CONTEXT,
                0,
                8,
                host,
                Buffers.create(otherContext, list(), 0, 4, NULL));
        raw("long for an int", CL_INVALID_ARG_SIZE, 1, 8, host, null);
        raw("null for an int", CL_INVALID_ARG_VALUE, 1, 4, NULL, null);
        raw("value for local memory", CL_INVALID_ARG_VALUE, 2, 4, host, null);

        raw("null for an image", CL_INVALID_MEM_OBJECT, 3, 8, NULL, null);
        raw("buffer for an image", CL_INVALID_MEM_OBJECT, 3, 8, host, buffer);
        raw(
                "volume for a plane",
                CL_INVALID_MEM_OBJECT,
                3,
                8,
                host,
                rig.image(0, RGBA8, description(CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, null)));
        raw("write-only image to read", CL_INVALID_ARG_VALUE, 3, 8, host, writable);
        raw("read-only image to write", CL_INVALID_ARG_VALUE, 4, 8, host, readable);
        raw("buffer for a sampler", CL_INVALID_SAMPLER, 5, 8, host, buffer);
        raw("short sampler", CL_INVALID_ARG_SIZE, 5, 4, host, null);
        row("SVM for an int", CL_INVALID_ARG_VALUE, () -> KernelArguments.setSvm(every, 1, 0));
        row("system memory as SVM", CL_INVALID_ARG_VALUE, () -> KernelArguments.setSvm(every, 0, host.address()));
    }

    private void raw(String name, int code, int index, long size, MemorySegment value, ClObject handled) {
        row("argument: " + name, code, () -> KernelArguments.set(every, index, size, value, handle -> handled));
    }

    private void launches() {
        ClKernel square = Rig.kernel(program, "square");
        ClKernel greedy = Rig.kernel(program, "shared");
        Rig.setLocal(greedy, 0, number(Devices.info(device, CL_DEVICE_LOCAL_MEM_SIZE)) + 1);
        ClBuffer temporary = rig.buffer(0, 4);
        ClKernel dangling = Rig.kernel(program, "plain", temporary);
        temporary.release();
        objectCommand(
                "launch", (q, w) -> Queues.enqueue(q, Launches.ndRange(q, plain, 1, null, list(1), null), false, w));
        objectCommand("task", (q, w) -> Queues.enqueue(q, Launches.task(q, plain), false, w));
        launch("a released kernel", CL_INVALID_KERNEL, goneKernel, null, list(1), null);
        launch("unset arguments", CL_INVALID_KERNEL_ARGS, every, null, list(1), null);
        launch("a released argument", CL_INVALID_KERNEL_ARGS, dangling, null, list(1), null);
        launch("no dimensions", CL_INVALID_WORK_DIMENSION, plain, null, list(), null);
        launch("four dimensions", CL_INVALID_WORK_DIMENSION, plain, null, list(1, 1, 1, 1), null);
        launch("an uncountable size", CL_INVALID_GLOBAL_WORK_SIZE, plain, null, list(1L << 32, 1L << 32), null);
        launch("a wrapping offset", CL_INVALID_GLOBAL_OFFSET, plain, list(-2), list(4), null);
        launch("uneven groups", CL_INVALID_WORK_GROUP_SIZE, plain, null, list(5), list(2));
        launch("empty groups", CL_INVALID_WORK_GROUP_SIZE, plain, null, list(4), list(0));
        launch("large groups", CL_INVALID_WORK_GROUP_SIZE, plain, null, list(64, 32), list(64, 32));
        launch("long groups", CL_INVALID_WORK_ITEM_SIZE, plain, null, list(1025), list(1025));
        launch("another size than required", CL_INVALID_WORK_GROUP_SIZE, square, null, list(4, 4), list(4, 1));
        launch("fewer dimensions than required", CL_INVALID_WORK_GROUP_SIZE, square, null, list(4), null);
        launch("too much local memory", CL_OUT_OF_RESOURCES, greedy, null, list(1), null);
        row(
                "task of a required size",
                CL_INVALID_WORK_GROUP_SIZE,
                () -> Queues.enqueue(queue, Launches.task(queue, square), false, NOW));
        row(
                "suggestion for nothing",
                CL_INVALID_GLOBAL_WORK_SIZE,
                () -> Launches.suggestedLocalSize(queue, plain, 1, null, list(0)));
    }

    private void launch(String name, int code, ClKernel kernel, long[] offset, long[] global, long[] local) {
        row(
                "launch with " + name,
                code,
                () -> Queues.enqueue(
                        queue, Launches.ndRange(queue, kernel, global.length, offset, global, local), false, NOW));
    }

    private void severalDevices() {
        List<ClDevice> halves = Devices.partition(device, list(CL_DEVICE_PARTITION_EQUALLY, 2, 0));
        ClContext both = rig.context(halves);
        ClQueue secondQueue = Queues.create(both, halves.get(1), 0);
        ClProgram differing = Programs.createWithSource(both, "kernel void k(T value) {}");
        Programs.build(differing, halves.subList(0, 1), "-DT=int");
        Programs.build(differing, halves.subList(1, 2), "-DT=long");
        ClProgram partial = Programs.createWithSource(both, "kernel void k(void) {}");
        Programs.build(partial, halves.subList(0, 1), "");
        ClKernel kernel = Kernels.create(partial, "k");
        row("parameters that differ", CL_INVALID_KERNEL_DEFINITION, () -> Kernels.create(differing, "k"));
        row(
                "launch on an unbuilt device",
                CL_INVALID_PROGRAM_EXECUTABLE,
                () -> Queues.enqueue(secondQueue, Launches.task(secondQueue, kernel), false, NOW));
        row(
                "groups of an unnamed device",
                CL_INVALID_DEVICE,
                () -> Kernels.workGroupInfo(kernel, null, CL_KERNEL_WORK_GROUP_SIZE));
        row(
                "sub-groups of no device among several",
                CL_INVALID_DEVICE,
                () -> Kernels.subGroupInfo(kernel, null, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, list(1), 8));
        row(
                "groups of a foreign device",
                CL_INVALID_DEVICE,
                () -> Kernels.workGroupInfo(kernel, otherDevice, CL_KERNEL_WORK_GROUP_SIZE));
    }
}
