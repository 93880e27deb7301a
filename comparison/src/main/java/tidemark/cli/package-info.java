/** The commands and their options. */
@NullMarked
package tidemark.cli;

import org.jspecify.annotations.NullMarked;
