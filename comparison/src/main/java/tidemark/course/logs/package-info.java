/** TP 10: what it adds to its job folder. */
@NullMarked
package tidemark.course.logs;

import org.jspecify.annotations.NullMarked;
