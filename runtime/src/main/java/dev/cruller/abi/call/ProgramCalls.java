package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_BUILD_PROGRAM_FAILURE;
import static dev.cruller.runtime.Cl.CL_COMPILE_PROGRAM_FAILURE;

import dev.cruller.abi.host.Callback;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.api.Kernels;
import dev.cruller.runtime.api.Programs;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClProgram;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Programs and their builds. */
final class ProgramCalls {
    private ProgramCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clCreateProgramWithSource ->
                call.returns(Programs.createWithSource(call.context(), source(call), Programs.FILES));
            case clCreateProgramWithBinary -> createWithBinary(call);
            case clCreateProgramWithBuiltInKernels ->
                call.returns(
                        Programs.createWithBuiltInKernels(call.context(), call.list(HandleType.DEVICE), call.string()));
            case clCreateProgramWithIL, clCreateProgramWithILKHR -> {
                ClContext context = call.context();
                long il = call.word();
                long length = call.word();
                call.returns(Programs.createWithIl(
                        context, il == 0 || length < 0 ? MemorySegment.NULL : HostMemory.at(il, length)));
            }
            case clRetainProgram -> call.program().retain();
            case clReleaseProgram -> call.program().release();
            case clBuildProgram, clCompileProgram -> build(call);
            case clLinkProgram -> link(call);
            // Both are hints, and there is nothing to unload.
            case clUnloadCompiler -> {}
            case clUnloadPlatformCompiler -> call.object(HandleType.PLATFORM);
            case clGetProgramInfo -> call.answer(Programs.info(call.program(), call.integer()));
            case clGetProgramBuildInfo ->
                call.answer(Programs.buildInfo(call.program(), call.device(), call.integer()));
            case clSetProgramReleaseCallback -> Programs.setReleaseCallback(call.program());
            case clSetProgramSpecializationConstant -> {
                ClProgram program = call.program();
                int id = call.integer();
                long size = call.word();
                long value = call.word();
                Programs.setSpecializationConstant(
                        program, id, value == 0 || size < 0 ? MemorySegment.NULL : HostMemory.at(value, size));
            }
            case clCreateKernelsInProgram -> createKernels(call);
            default -> throw call.misrouted();
        }
    }

    /** The pieces are joined as bytes, because a host may cut its source in the middle of a character. */
    private static SourceFile source(Call call) {
        int count = call.count();
        Call.require(count > 0, "count is 0");
        long[] pieces = HostMemory.readLongs(call.pointer(), count);
        long lengthList = call.word();
        long[] lengths = lengthList == 0 ? new long[count] : HostMemory.readLongs(lengthList, count);
        ByteArrayOutputStream source = new ByteArrayOutputStream();
        for (int i = 0; i < count; i++) {
            Call.require(pieces[i] != 0, "an entry of strings is NULL");
            byte[] piece =
                    HostMemory.readBytes(pieces[i], lengths[i] == 0 ? HostMemory.stringLength(pieces[i]) : lengths[i]);
            // Hosts often count the closing zero, as sizeof does.
            int length = piece.length;
            while (length > 0 && piece[length - 1] == 0) {
                length--;
            }
            source.write(piece, 0, length);
        }
        return SourceFile.of("<source>", source.toByteArray());
    }

    private static void createWithBinary(Call call) {
        ClContext context = call.context();
        List<ClDevice> devices = call.list(HandleType.DEVICE);
        long[] lengths = HostMemory.readLongs(call.pointer(), devices.size());
        long[] addresses = HostMemory.readLongs(call.pointer(), devices.size());
        long statuses = call.word();
        List<byte[]> binaries = new ArrayList<>();
        for (int i = 0; i < addresses.length; i++) {
            byte[] binary = addresses[i] == 0 ? new byte[0] : HostMemory.readBytes(addresses[i], lengths[i]);
            binaries.add(binary);
            if (statuses != 0) {
                HostMemory.writeInt(statuses + (long) Integer.BYTES * i, Programs.binaryStatus(binary));
            }
        }
        call.returns(Programs.createWithBinary(context, devices, binaries));
    }

    /** The callback hears of a build that ran, however it ended, but not of one that was refused. */
    private static void build(Call call) {
        ClProgram program = call.program();
        List<ClDevice> devices = call.optionalList(HandleType.DEVICE);
        String options = call.options();
        boolean compileOnly = call.entry() == EntryPoint.clCompileProgram;
        List<ClProgram> headers = compileOnly ? call.optionalList(HandleType.PROGRAM) : List.of();
        List<String> headerNames = compileOnly ? headerNames(call.word(), headers.size()) : List.of();
        Callback callback = call.optionalCallback();
        try {
            if (compileOnly) {
                Programs.compile(program, devices, options, headers, headerNames);
            } else {
                Programs.build(program, devices, options);
            }
        } catch (ClException e) {
            if (e.code() == CL_BUILD_PROGRAM_FAILURE || e.code() == CL_COMPILE_PROGRAM_FAILURE) {
                announce(callback, program);
            }
            throw e;
        }
        announce(callback, program);
    }

    private static List<String> headerNames(long list, int count) {
        Call.require(
                (count == 0) == (list == 0), "num_input_headers must be 0 exactly when header_include_names is NULL");
        List<String> names = new ArrayList<>();
        for (long name : HostMemory.readLongs(list, count)) {
            Call.require(name != 0, "an entry of header_include_names is NULL");
            names.add(HostMemory.readString(name));
        }
        return names;
    }

    private static void link(Call call) {
        ClContext context = call.context();
        List<ClDevice> devices = call.optionalList(HandleType.DEVICE);
        String options = call.options();
        List<ClProgram> inputs = call.list(HandleType.PROGRAM);
        Callback callback = call.optionalCallback();
        Programs.Linked linked = Programs.link(context, devices, options, inputs);
        call.returns(linked.program());
        announce(callback, linked.program());
        ClException failure = linked.failure();
        if (failure != null) {
            throw failure;
        }
    }

    private static void announce(@Nullable Callback callback, ClProgram program) {
        if (callback != null) {
            callback.call(program.handle());
        }
    }

    private static void createKernels(Call call) {
        ClProgram program = call.program();
        long capacity = call.capacity();
        long list = call.word();
        int count = Kernels.names(program).size();
        if (list != 0) {
            Call.require(capacity >= count, "num_kernels is less than the program's " + count + " kernels");
            call.writeHandles(list, capacity, Kernels.createAll(program));
        }
        HostMemory.writeInt(call.word(), count);
    }
}
