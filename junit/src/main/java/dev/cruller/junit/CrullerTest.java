package dev.cruller.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs the tests of a class, or one test method, with Cruller's checks on. A test fails on an error that a check finds,
 * and on an object that it leaks. That includes contexts that the code under test makes, also through LWJGL,
 * JOCL, Aparapi or JavaCPP. A test whose work goes to another device fails, and so does a class that checks nothing.
 *
 * <p>Tests, their constructors and their lifecycle methods may have these parameters, which are closed afterwards:
 *
 * <table class="striped">
 * <caption>Parameters</caption>
 * <tr><th>Type<th>Value
 * <tr><td>{@link Context}<td>a context for this test alone or, in {@code @BeforeAll}, for the class
 * <tr><td>{@link Queue}<td>that context's queue
 * <tr><td>{@link Program}<td>the {@linkplain #value sources}, built in that context
 * <tr><td>{@link Kernel}<td>that program's only kernel, or the one with the parameter's name
 * <tr><td>{@link Inspection}<td>the findings, for a test that expects some and takes them
 * </table>
 *
 * <p>An annotation on a method or a nested class takes what it leaves out from the one around it.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(CrullerExtension.class)
public @interface CrullerTest {
    /** The sources of the program. Each is a resource, named as for {@link Class#getResource}, or else a file. */
    String[] value() default {};

    /** The build options, such as {@code -cl-std=CL3.0 -DTILE=8}. The default is none. */
    String options() default TestOptions.INHERITED;

    /** The checks, spelled as for the setting {@code check}: {@code races,unset}, or {@code all,-leaks}. The default is {@code all}. */
    String check() default TestOptions.INHERITED;

    /** Further settings, each as {@code name=value}. They override those of outer annotations, properties and variables. */
    String[] settings() default {};
}
