/** The logs job on the screen and the page. */
@NullMarked
package tidemark.course.logs.report;

import org.jspecify.annotations.NullMarked;
