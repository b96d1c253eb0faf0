/** The {@code cruller} command. */
module dev.cruller.cli {
    requires dev.cruller;
    requires dev.cruller.conformance;
    requires dev.cruller.findings;
    requires info.picocli;
    requires java.desktop;
    requires jdk.unsupported;
    requires org.eclipse.lsp4j.debug;
    requires org.eclipse.lsp4j.jsonrpc;
    requires org.eclipse.lsp4j.jsonrpc.debug;

    opens dev.cruller.cli to
            info.picocli;
}
