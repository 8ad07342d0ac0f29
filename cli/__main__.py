from earmark.cli.commands import main

main()
