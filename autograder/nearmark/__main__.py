from nearmark.cli import app

app(prog_name="nearmark")
