/**
 * The built-in suite. Checks of the host API are Java methods; checks of the language are the {@code .cl} resources;
 * checks of built-in functions compare generated kernels with tables and with exact arithmetic.
 */
@NullMarked
package dev.cruller.conformance.builtin;

import org.jspecify.annotations.NullMarked;
