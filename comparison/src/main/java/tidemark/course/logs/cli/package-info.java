/** The logs job's options and commands. */
@NullMarked
package tidemark.course.logs.cli;

import org.jspecify.annotations.NullMarked;
