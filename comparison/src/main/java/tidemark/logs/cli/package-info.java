/** The logs job's options and commands. */
@NullMarked
package tidemark.logs.cli;

import org.jspecify.annotations.NullMarked;
