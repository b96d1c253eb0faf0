/** The {@code cruller} command. */
module dev.cruller.cli {
    requires dev.cruller;
    requires dev.cruller.conformance;
    requires info.picocli;
    requires java.desktop;
    requires jdk.unsupported;

    opens dev.cruller.cli to
            info.picocli;
}
