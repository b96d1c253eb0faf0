package dev.cruller.cli;

import dev.cruller.cli.debug.DebugAdapter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import picocli.CommandLine.Command;

@Command(name = "dap", description = "Debug from an editor: speak the Debug Adapter Protocol on stdin and stdout.")
final class DapCommand extends Subcommand {
    @Override
    public Integer call() {
        // A stray line would break the protocol.
        System.setOut(System.err);
        DebugAdapter.serve(DebugCommand::open, System.in, new FileOutputStream(FileDescriptor.out));
        return 0;
    }
}
