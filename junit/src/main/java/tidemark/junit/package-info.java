/** Comparisons as JUnit 5 tests, in the user's own build. */
@NullMarked
package tidemark.junit;

import org.jspecify.annotations.NullMarked;
