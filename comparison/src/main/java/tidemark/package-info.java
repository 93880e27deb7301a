/** The command, and the one place that names each job's part of it. */
@NullMarked
package tidemark;

import org.jspecify.annotations.NullMarked;
