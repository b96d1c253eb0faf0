/** What javac and JUnit find as services, before any test. The POM compiles it for Java 8, so that an older JDK can load it. */
@NullMarked
package dev.cruller.junit.start;

import org.jspecify.annotations.NullMarked;
