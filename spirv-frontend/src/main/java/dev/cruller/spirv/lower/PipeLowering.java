package dev.cruller.spirv.lower;

import dev.cruller.ir.Value;
import dev.cruller.spirv.type.SpirvType.OpaqueHandle;
import dev.cruller.spirv.type.SpirvType.PipeOf;
import java.util.List;

/** Lowers the instructions on pipes. A pipe knows the size of its packets, so those operands are not used. */
final class PipeLowering {
    private final BodyBuilder out;

    PipeLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        LibraryCall call =
                switch (out.opcode()) {
                    case READ_PIPE -> withPacket(on("read_pipe", 0), 1);
                    case WRITE_PIPE -> withPacket(on("write_pipe", 0), 1);
                    case RESERVED_READ_PIPE ->
                        withPacket(reserved("read_pipe", 0).withUint(2), 3);
                    case RESERVED_WRITE_PIPE ->
                        withPacket(reserved("write_pipe", 0).withUint(2), 3);
                    case RESERVE_READ_PIPE_PACKETS -> on("reserve_read_pipe", 0).withUint(1);
                    case RESERVE_WRITE_PIPE_PACKETS ->
                        on("reserve_write_pipe", 0).withUint(1);
                    case COMMIT_READ_PIPE -> reserved("commit_read_pipe", 0);
                    case COMMIT_WRITE_PIPE -> reserved("commit_write_pipe", 0);
                    case GET_NUM_PIPE_PACKETS -> on("get_pipe_num_packets", 0);
                    case GET_MAX_PIPE_PACKETS -> on("get_pipe_max_packets", 0);
                    case GROUP_RESERVE_READ_PIPE_PACKETS ->
                        on(group() + "reserve_read_pipe", 1).withUint(2);
                    case GROUP_RESERVE_WRITE_PIPE_PACKETS ->
                        on(group() + "reserve_write_pipe", 1).withUint(2);
                    case GROUP_COMMIT_READ_PIPE -> reserved(group() + "commit_read_pipe", 1);
                    case GROUP_COMMIT_WRITE_PIPE -> reserved(group() + "commit_write_pipe", 1);
                    default -> out.library("is_valid_reserve_id").with(out.operand(0, OpaqueHandle.class));
                };
        return call.result();
    }

    private String group() {
        return new GroupLowering(out).group();
    }

    private LibraryCall on(String function, int pipe) {
        return out.library(function).with(out.operand(pipe, PipeOf.class));
    }

    private LibraryCall reserved(String function, int pipe) {
        return on(function, pipe).with(out.operand(pipe + 1, OpaqueHandle.class));
    }

    private LibraryCall withPacket(LibraryCall call, int operand) {
        return call.with("generic void*", out.pointer(operand).only());
    }
}
