from unstencil.cli import main

main()
