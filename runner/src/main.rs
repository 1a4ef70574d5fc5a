mod driver;
mod failure;

fn main() {}
