/** The course of one comparison: at once, live, resumed or through a crash. */
@NullMarked
package tidemark.run;

import org.jspecify.annotations.NullMarked;
