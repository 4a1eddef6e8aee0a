/* Puts side by side the functions that declare dialects and passes. Every start runs them all, and would otherwise map a
   part of each crate for the sake of one small function. */
SECTIONS {
  .text.start_up : {
    *(.text.*9extension* .text.*9Extension* .text.*10_extension* .text.*ExtensionPasses* .text.*ExtensionLowering*)
    *(.text.*8PassInfo* .text.*6passes6passes* .text.*6passes3all* .text.*6passes4pass* .text.*6passes*4info*)
  }
} INSERT BEFORE .text;
