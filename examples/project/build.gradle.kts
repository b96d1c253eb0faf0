plugins { java }

repositories {
    // Without the filter, Gradle takes JUnit from here too, and finds no version for the launcher.
    mavenLocal { content { includeGroup("dev.cruller") } }
    mavenCentral()
}

dependencies {
    testImplementation("dev.cruller:cruller-junit:0.2.0")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

java.toolchain.languageVersion = JavaLanguageVersion.of(25)
tasks.compileJava { options.release = 17 }

tasks.test {
    useJUnitPlatform()
    jvmArgs("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED", "-XX:+UseG1GC")
    systemProperties(providers.systemPropertiesPrefixedBy("cruller.").get())
    testLogging.setExceptionFormat("full") // shows the findings
}
