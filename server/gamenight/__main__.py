from gamenight.cli.main import main

main()
